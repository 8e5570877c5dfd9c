use crate::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use resvg::usvg::roxmltree::Document;
use tickline_trace::{Cursor, Language, Link, Runtime, SourceKind, StepMode, Theme};

const OPTIONS: &str = "-r firefox,node8 --lang zh --theme dark --step 3 --autoplay --quiz --editable --module";

fn render(name: &str, options: &str, source: &str) -> (Vec<u8>, String) {
    let outcome = tickline(format!("render - -o {name} {options}").trim_end(), source);
    assert_eq!(outcome.code, Some(0), "{}", outcome.error);
    (std::fs::read(scratch().join(name)).unwrap(), outcome.error)
}

fn svg(name: &str, options: &str, source: &str) -> String {
    String::from_utf8(render(name, options, source).0).unwrap()
}

#[test]
fn a_link_carries_the_source_and_options() {
    let url = answer(&format!("link - --base https://example.org/a(b)/index.html#old {OPTIONS}"), hostile());
    let fragment = url.strip_prefix("https://example.org/a%28b%29/#").unwrap();
    let expected = Link {
        source: hostile(),
        kind: SourceKind::Module,
        lanes: vec![Runtime::Firefox.into(), Runtime::Node8.into()],
        cursor: Some(Cursor { mode: StepMode::Callback, step: 3 }),
        quiz: true,
        language: Some(Language::Chinese),
        theme: Some(Theme::Dark),
        autoplay: true,
        editable: true,
    };
    assert_eq!(Link::decode(fragment), Ok(expected));
}

#[test]
fn the_widget_names_only_what_is_not_the_default() {
    assert_eq!(
        answer("embed - --base /t", "f(1)\r\n"),
        "<script async src=\"/t/embed.js\"></script>\n<tickline-embed>\n\
         <pre><code class=\"language-js\">f(1)</code></pre>\n</tickline-embed>\n"
    );
    let tag =
        r#"<tickline-embed runtimes="firefox,node8" lang="zh" theme="dark" step="3" autoplay quiz editable module>"#;
    assert!(answer(&format!("embed - --base /t {OPTIONS}"), "f(1)").contains(tag));
}

#[test]
fn the_widget_keeps_its_code_through_markdown_and_templates() {
    let html = answer("embed - --base /t", hostile());
    assert!(!["{{", "{%", "```"].iter().any(|opener| html.contains(opener)), "{html}");
    let passed_on: String = (Parser::new_ext(&html, Options::all()))
        .filter_map(|event| if let Event::Html(html) = event { Some(html.to_string()) } else { None })
        .collect();
    assert_eq!(passed_on, html);
    // XML has no references for these three, and reads the rest as HTML does.
    let element = html.split_once('\n').unwrap().1.replace("&#27;", "").replace("&#7;", "").replace("&#65535;", "");
    let document = Document::parse(&element).unwrap();
    let code = document.descendants().rfind(|node| node.is_element()).unwrap();
    assert_eq!(code.text().unwrap(), hostile().trim_end().replace(['\u{1b}', '\u{7}', '\u{ffff}'], ""));
}

#[test]
fn the_iframe_has_a_link_and_no_style() {
    let html = answer("embed - --format iframe --base /a\"><b&c", hostile());
    let document = Document::parse(&html).unwrap();
    let iframe = document.root_element();
    let names: Vec<_> = iframe.attributes().map(|attribute| attribute.name()).collect();
    assert_eq!(names, ["src", "width", "height", "title", "loading"]);
    let fragment = iframe.attribute("src").unwrap().strip_prefix("/a%22%3E%3Cb&c/embed.html").unwrap();
    assert_eq!(Link::decode(fragment).unwrap().source, hostile());
}

#[test]
fn markdown_keeps_code_and_output_as_text() {
    let markdown = answer("embed - --format markdown --base /t", hostile());
    let (mut texts, mut links, mut blocks) = (vec![String::new()], 0, 0);
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) => texts.last_mut().unwrap().push_str(&text),
            Event::Html(_) | Event::InlineHtml(_) => panic!("HTML in {markdown}"),
            Event::Start(Tag::Link { .. }) => links += 1,
            Event::Start(Tag::CodeBlock(_)) => blocks += 1,
            _ => texts.push(String::new()),
        }
    }
    assert_eq!((links, blocks), (1, 1));
    assert!(texts[0].contains(MARKUP) && texts[0].ends_with("\\uffff')\n"), "{markdown}");
    assert_eq!(texts.iter().filter(|text| *text == MARKUP).count(), 3, "{markdown}");
}

#[test]
fn svg_keeps_text_as_text_and_needs_nothing_else() {
    for options in ["-r node", "-r node --step 1", "-r node --animate"] {
        let svg = svg("hostile.svg", options, &hostile());
        let document = Document::parse(&svg).unwrap();
        for element in document.descendants().filter(|node| node.is_element()) {
            let known = ["svg", "title", "desc", "style", "g", "rect", "path", "text", "tspan"];
            assert!(known.contains(&element.tag_name().name()), "{element:?}");
        }
        assert!(document.descendants().any(|node| node.text() == Some(MARKUP)));
        assert!(!svg.contains("var(") && !svg.contains("url("));
        assert_eq!(svg.contains("@keyframes"), options.contains("--animate"));
    }
}

#[test]
fn a_huge_run_is_cut_and_says_so() {
    let source = "for (let i = 0; i < 5000; i++) queueMicrotask(() => console.log(i))\n".to_owned() + &";\n".repeat(99);
    let (bytes, warning) = render("huge.svg", "--animate", &source);
    let svg = String::from_utf8(bytes).unwrap();
    assert!(svg.len() < 600_000, "{}", svg.len());
    for omission in ["of 5001.", "of 100 lines of code"] {
        assert!(svg.contains(omission) && warning.contains(omission), "{warning}");
    }
}

#[test]
fn a_png_follows_the_theme_and_names_characters_without_a_font() {
    let (png, warning) = render("dark.png", "--theme dark --scale 1 -r node", "console.log('\u{10fffd}')");
    let pixmap = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    assert!(pixmap.pixels()[0].red() < 40 && pixmap.pixels().iter().any(|pixel| pixel.red() > 200));
    assert!(warning.contains("No installed font has \u{10fffd},"), "{warning}");
}

#[test]
fn a_gif_has_a_changing_frame_for_each_callback_and_the_end() {
    let (bytes, _) = render("run.gif", "-r node", "queueMicrotask(() => console.log(1))");
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 3);
    assert!(frames.iter().all(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent)));
}

#[test]
fn a_gif_whose_frames_hold_only_changes_ends_on_the_picture_of_the_end() {
    let (bytes, _) = render("whole.gif", "", TWO_TIMERS);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut frames = options.read_info(&bytes[..]).unwrap().into_iter().map(|frame| frame.unwrap().buffer.into_owned());
    let mut screen = frames.next().unwrap();
    for frame in frames {
        let pixels = screen.chunks_mut(4).zip(frame.chunks(4));
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(shown, new)| shown.copy_from_slice(new));
    }
    let (png, _) = render("end.png", "--scale 1 --step 99", TWO_TIMERS);
    let end = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    // The code and the verdict are at the top and the timelines at the foot. Between them, the GIF has taller sentences.
    let part = 4 * end.width() as usize * 200;
    let (still, shown) = (end.data(), &screen[..]);
    for (still, shown) in
        [(&still[..part / 2], &shown[..part / 2]), (&still[still.len() - part..], &shown[shown.len() - part..])]
    {
        assert_eq!(still.iter().zip(shown).filter(|(one, other)| one.abs_diff(**other) > 64).count(), 0);
    }
}
