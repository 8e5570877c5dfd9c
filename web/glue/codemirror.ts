// CodeMirror, in a chunk of its own that loads behind the page.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Compartment, type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, WidgetType } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Listeners, Mark, Surface } from "./editor";

class Badge extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Badge): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    // Drawn by CSS, so that it is never copied or read out as code.
    const badge = document.createElement("span");
    badge.className = "code-badge";
    badge.ariaHidden = "true";
    badge.dataset.text = this.text;
    return badge;
  }
}

const replaceMarks = StateEffect.define<DecorationSet>();

const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((each) => each.is(replaceMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(view: EditorView, { from, to, className, badges }: Mark): Range<Decoration>[] {
  const { doc } = view.state;
  if (to > doc.length || doc.length === 0) return [];
  // An error at the very end, or between two characters, still needs something to underline.
  const start = from < to ? from : Math.max(0, doc.sliceString(0, to).trimEnd().length - 1);
  const lineEnd = doc.lineAt(start).to;
  return [
    Decoration.mark({ class: className }).range(start, Math.max(to, start + 1)),
    ...badges.map((text) => Decoration.widget({ widget: new Badge(text), side: 1 }).range(lineEnd)),
  ];
}

/** CodeMirror's own `scrollIntoView` would scroll the whole page as well. */
function reveal(view: EditorView, offset: number): void {
  view.requestMeasure({
    key: reveal,
    read(): number | undefined {
      const { top, bottom } = view.lineBlockAt(Math.min(offset, view.state.doc.length));
      const { scrollTop, clientHeight } = view.scrollDOM;
      return top < scrollTop || bottom + 20 > scrollTop + clientHeight ? top - clientHeight / 3 : undefined;
    },
    write(top: number | undefined): void {
      if (top !== undefined) view.scrollDOM.scrollTop = top;
    },
  });
}

function offsetUnder(view: EditorView, { clientX: x, clientY: y }: MouseEvent): number | undefined {
  const offset = view.posAtCoords({ x, y });
  const nearest = offset === null ? null : view.coordsAtPos(offset);
  const isOverCode = nearest && Math.abs(nearest.left - x) < 12 && Math.abs(nearest.top - y) < 22;
  return isOverCode ? (offset ?? undefined) : undefined;
}

export function replaceArea(area: HTMLTextAreaElement, listeners: Listeners): Surface {
  const label = new Compartment();
  const labelled = (text: string): Extension => EditorView.contentAttributes.of({ "aria-label": text, tabindex: "0" });
  let text = area.value;
  let followed: number | undefined;
  const view = new EditorView({
    doc: text,
    selection: { anchor: area.selectionStart, head: area.selectionEnd },
    extensions: [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      javascriptLanguage,
      syntaxHighlighting(classHighlighter),
      // Tab is left unbound, so that it still leaves the editor.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      marksField,
      label.of(labelled(area.getAttribute("aria-label") ?? "")),
      EditorView.updateListener.of(({ docChanged, state }): void => {
        if (!docChanged || state.doc.toString() === text) return;
        text = state.doc.toString();
        listeners.edit(text);
      }),
      EditorView.domEventObservers({
        mousemove: (event, view): void => listeners.point(event.buttons ? undefined : offsetUnder(view, event)),
        mouseleave: (): void => listeners.point(undefined),
        click(event, view): void {
          const offset = offsetUnder(view, event);
          if (offset !== undefined && view.state.selection.main.empty) listeners.pick(offset);
        },
      }),
    ],
  });
  const hadFocus = document.activeElement === area;
  area.replaceWith(view.dom);
  if (hadFocus) view.focus();

  return {
    setText(next: string): void {
      if (next === text) return;
      text = next;
      const changes = { from: 0, to: view.state.doc.length, insert: next };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    setLabel: (next: string): void => view.dispatch({ effects: label.reconfigure(labelled(next)) }),
    setMarks(marks: Mark[]): void {
      const ranges = marks.flatMap((mark) => decorate(view, mark));
      view.dispatch({ effects: replaceMarks.of(Decoration.set(ranges, true)) });
      const running = marks.find((mark) => mark.badges.length > 0)?.from;
      if (running !== undefined && running !== followed && !view.hasFocus) reveal(view, running);
      followed = running;
    },
    destroy: (): void => view.destroy(),
  };
}
