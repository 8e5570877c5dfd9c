//! What every part is drawn from, and the small pieces of markup that they share.

use std::rc::Rc;
use tickline_draw::explain::Reference;
use tickline_draw::{Args, Style, Text, Words};
use tickline_model::{Action, Player};
use tickline_trace::JobId;
use web_sys::HtmlSelectElement;
use yew::prelude::*;
use yew::virtual_dom::VTag;

#[derive(Clone, Properties)]
pub struct View {
    pub player: Rc<Player>,
    pub words: Rc<Words>,
    pub send: Callback<Action>,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.player, &other.player) && self.words == other.words
    }
}

impl View {
    pub fn say(&self, id: &str) -> String {
        self.words.plain(id)
    }

    pub fn rich(&self, id: &str, args: Args) -> Html {
        rich(&self.words.text(id, args))
    }

    /// A listener that sends `action`.
    pub fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        let send = self.send.clone();
        Callback::from(move |_| send.emit(action.clone()))
    }

    pub fn button(&self, class: &'static str, id: &str, action: Action) -> Html {
        button(class, self.say(id), self.on(action))
    }

    /// An element that stands for a job: pointing at it lights the job everywhere, and a click goes to its step.
    pub fn job(&self, tag: &'static str, lane: usize, job: JobId, attributes: Attributes, children: Html) -> Html {
        let point = Action::PointAtJob { lane, job };
        let element = html! {
            <@{tag} onclick={self.on(Action::GoToJob { lane, job })}
                onmouseover={self.on(point.clone())} onmouseout={self.on(Action::PointAway)}
                onfocus={self.on(point)} onblur={self.on(Action::PointAway)}>
                { children }
            </@>
        };
        with_attributes(element, attributes)
    }
}

/// A listener that sends `message` to a component.
pub fn on<C: Component<Message: Clone>, E: 'static>(context: &Context<C>, message: C::Message) -> Callback<E> {
    context.link().callback(move |_| message.clone())
}

pub type Attributes = Vec<(&'static str, String)>;

fn with_attributes(mut element: Html, attributes: Attributes) -> Html {
    if let Html::VTag(tag) = &mut element {
        attributes.into_iter().for_each(|(name, value)| Rc::make_mut(tag).add_attribute(name, value));
    }
    element
}

/// Where `html!` would do, this is far fewer bytes of wasm.
pub fn element(tag: &'static str, attributes: Attributes, children: Html) -> Html {
    let mut element = VTag::new(tag);
    element.add_child(children);
    with_attributes(element.into(), attributes)
}

pub fn classed(tag: &'static str, class: &str, children: Html) -> Html {
    element(tag, if class.is_empty() { Vec::new() } else { vec![("class", class.into())] }, children)
}

pub fn list(children: impl IntoIterator<Item = Html>) -> Html {
    fn of(children: Vec<Html>) -> Html {
        children.into_iter().collect()
    }
    of(children.into_iter().collect())
}

pub fn rich(text: &Text) -> Html {
    list(text.0.iter().map(|(style, run)| match style {
        Style::Plain => run.into(),
        Style::Strong => classed("strong", "", run.into()),
        Style::Code => classed("code", "", run.into()),
    }))
}

pub fn reference(reference: Option<Reference>) -> Html {
    let Some(Reference { title, url }) = reference else { return Html::default() };
    let attributes = [("class", "reference"), ("href", url), ("target", "_blank"), ("rel", "noreferrer")];
    list([" ".into(), element("a", attributes.map(|(name, value)| (name, value.into())).into(), title.into())])
}

pub fn button(class: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    control(vec![("class", class.into())], label.into(), onclick)
}

pub fn icon_button(class: &'static str, label: String, path: &'static str, onclick: Callback<MouseEvent>) -> Html {
    control(vec![("class", class.into()), ("title", label.clone()), ("aria-label", label)], icon(path), onclick)
}

pub fn control(attributes: Attributes, children: Html, onclick: Callback<MouseEvent>) -> Html {
    with_attributes(html! { <button type="button" {onclick}>{ children }</button> }, attributes)
}

/// `on_pick` gets the option's index.
pub fn select(
    class: &'static str,
    label: String,
    options: Vec<String>,
    chosen: usize,
    on_pick: Callback<usize>,
) -> Html {
    let onchange = move |event: Event| {
        on_pick.emit(event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize);
    };
    let option = |(index, text): (usize, String)| {
        let mut option = VTag::new("option");
        // The property, as the attribute stops counting once the reader has picked an option.
        option.add_property("selected", index == chosen);
        option.add_child(text.into());
        option.into()
    };
    html! {
        <select {class} title={label.clone()} aria-label={label} {onchange}>
            { list(options.into_iter().enumerate().map(option)) }
        </select>
    }
}

pub fn icon(path: &'static str) -> Html {
    let attributes = vec![("class", "icon".into()), ("viewBox", "0 0 16 16".into()), ("aria-hidden", "true".into())];
    element("svg", attributes, element("path", vec![("d", path.into())], Html::default()))
}

pub mod icons {
    pub const FIRST: &str = "M3.5 3.5v9M12.5 4v8L7 8z";
    pub const BACK: &str = "M10 3.5 5.5 8l4.5 4.5L5.5 8z";
    pub const FORWARD: &str = "M6 3.5 10.5 8 6 12.5 10.5 8z";
    pub const LAST: &str = "M12.5 3.5v9M3.5 4v8L9 8z";
    pub const PLAY: &str = "M4.5 3v10l8-5z";
    pub const PAUSE: &str = "M4.5 3.5h1v9h-1zM10.5 3.5h1v9h-1z";
    pub const CLOSE: &str = "m4 4 8 8M12 4l-8 8";
    pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
    pub const UP: &str = "M3.5 10 8 5.5l4.5 4.5L8 5.5z";
    pub const DOWN: &str = "M3.5 6 8 10.5 12.5 6 8 10.5z";
    pub const GRIP: &str = "M6 4h0M10 4h0M6 8h0M10 8h0M6 12h0M10 12h0";
    pub const THEME: &str = "M8 2a6 6 0 0 0 0 12zM8 2a6 6 0 0 1 0 12A6 6 0 0 0 8 2";
}
