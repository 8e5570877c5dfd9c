//! A modal dialog. The browser traps the focus, closes it on Escape and gives the focus back.

use crate::view::{icon_button, icons};
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: &'static str,
    pub title: String,
    pub close_label: String,
    pub on_close: Callback<()>,
    pub children: Html,
}

pub struct Dialog(NodeRef);

impl Component for Dialog {
    /// A request to close.
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self(NodeRef::default())
    }

    fn update(&mut self, _: &Context<Self>, (): ()) -> bool {
        self.0.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { class, title, close_label, on_close, children } = context.props();
        html! {
            <dialog ref={&self.0} class={*class} aria-label={title.clone()} closedby="any"
                onclose={on_close.reform(drop)}>
                <header>
                    <h2>{ title }</h2>
                    { icon_button("quiet", close_label.clone(), icons::CLOSE, context.link().callback(drop)) }
                </header>
                { children.clone() }
            </dialog>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, first: bool) {
        if let Some(dialog) = self.0.cast::<HtmlDialogElement>().filter(|_| first) {
            let _ = dialog.show_modal();
        }
    }

    /// Only closing gives the focus back; being removed does not.
    fn destroy(&mut self, context: &Context<Self>) {
        Component::update(self, context, ());
    }
}
