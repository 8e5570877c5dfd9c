//! `Event` and its subclasses.

use super::{Interface, Member, Slots};
use crate::host::{HostRef, is_truthy};
use rquickjs::{Result, Value};

const fn class(name: &'static str, parent: &'static Interface, members: &'static str) -> Interface {
    Interface { name, parent: Some(parent), members, serve }
}

pub static EVENT: Interface = Interface {
    name: "Event",
    parent: None,
    members: "new type=\"\" bubbles=false cancelable=false composed=false isTrusted=false defaultPrevented=false \
        target=null currentTarget=null eventPhase=0 NONE=0 CAPTURING_PHASE=1 AT_TARGET=2 BUBBLING_PHASE=3 \
        ::NONE=0 ::CAPTURING_PHASE=1 ::AT_TARGET=2 ::BUBBLING_PHASE=3 timeStamp \
        srcElement cancelBubble returnValue preventDefault() stopPropagation() stopImmediatePropagation() \
        composedPath() initEvent()",
    serve,
};
pub(super) static CUSTOM_EVENT: Interface = class("CustomEvent", &EVENT, "new detail=null initCustomEvent()");
pub(super) static MESSAGE_EVENT: Interface =
    class("MessageEvent", &EVENT, "new data=null origin=\"\" lastEventId=\"\" source=null ports=[]");
pub static ERROR_EVENT: Interface =
    class("ErrorEvent", &EVENT, "new message=\"\" filename=\"\" lineno=0 colno=0 error=null");
pub static REJECTION_EVENT: Interface = class("PromiseRejectionEvent", &EVENT, "new promise=null reason");
pub static PROGRESS_EVENT: Interface = class("ProgressEvent", &EVENT, "new lengthComputable=false loaded=0 total=0");
static UI_EVENT: Interface = class(
    "UIEvent",
    &EVENT,
    "new detail=0 view=null which=0 altKey=false ctrlKey=false metaKey=false shiftKey=false initUIEvent()",
);
pub static MOUSE_EVENT: Interface = class(
    "MouseEvent",
    &UI_EVENT,
    "new button=0 buttons=0 clientX=0 clientY=0 screenX=0 screenY=0 pageX=0 pageY=0 offsetX=0 offsetY=0 \
        relatedTarget=null initMouseEvent()",
);

pub(super) static OF_BROWSERS: [&Interface; 9] = [
    &ERROR_EVENT,
    &REJECTION_EVENT,
    &PROGRESS_EVENT,
    &UI_EVENT,
    &MOUSE_EVENT,
    &class("PointerEvent", &MOUSE_EVENT, "new pointerId=0 pointerType=\"\""),
    &class("KeyboardEvent", &UI_EVENT, "new key=\"\" code=\"\" keyCode=0 repeat=false"),
    &class("InputEvent", &UI_EVENT, "new data=null inputType=\"\""),
    &class("FocusEvent", &UI_EVENT, "new relatedTarget=null"),
];

fn begin(event: &Slots, kind: &str) -> Result<()> {
    event.set("type", kind)?;
    event.set("timeStamp", (event.host.now().ms * 10.0).round() / 10.0)
}

/// An event of the runtime's own. `flags` names what else is true of it, such as `bubbles`.
pub fn trusted_event<'js>(
    host: HostRef<'js>,
    interface: &'static Interface,
    kind: &str,
    flags: &[&str],
) -> Result<Slots<'js>> {
    let event = interface.instance(host)?;
    begin(&event, kind)?;
    flags.iter().chain(&["isTrusted"]).try_for_each(|flag| event.set(flag, true))?;
    Ok(event)
}

/// `document.createEvent`.
pub fn legacy_event<'js>(host: HostRef<'js>, name: &str) -> Result<Value<'js>> {
    let class = name.trim_start_matches("HTML").trim_end_matches('s');
    let mut known = [&EVENT, &CUSTOM_EVENT, &MESSAGE_EVENT].into_iter().chain(OF_BROWSERS);
    let interface = known.find(|interface| interface.name.eq_ignore_ascii_case(class));
    let event = interface.ok_or_else(|| host.unsupported(&format!("createEvent('{name}')")))?.instance(host)?;
    begin(&event, "")?;
    Ok(event.owner)
}

pub(super) fn prevent_default(event: &Slots) -> Result<()> {
    if event.is("cancelable") && !event.is("passive") { event.set("defaultPrevented", true) } else { Ok(()) }
}

fn construct<'js>(member: &Member<'_, 'js>) -> Result<()> {
    let (host, event, init) = (member.host, &member.own, member.arg(1));
    if member.args.is_empty() {
        return Err(host.type_error("1 argument required, but only 0 present."));
    }
    begin(event, &member.text(0)?)?;
    for flag in ["bubbles", "cancelable", "composed"] {
        event.set(flag, host.option(&init, flag)?)?;
    }
    let classes = std::iter::successors(Some(member.interface), |class| class.parent);
    let fields = classes.filter(|class| class.parent.is_some()).flat_map(Interface::fields).map(|(name, _)| name);
    fields.chain(["reason"]).try_for_each(|name| event.put(name, &host.get(&init, name)?))
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, event) = (member.host, &member.own);
    match member.name {
        "new" => construct(member)?,
        "reason" => return Ok(event.get("reason")),
        "timeStamp" => {
            host.note_noise();
            return Ok(event.get("timeStamp"));
        }
        "srcElement" => return Ok(if event.is("target") { event.get("target") } else { host.null() }),
        "cancelBubble" => return member.stored(false),
        "returnValue" if !member.is_set() || is_truthy(&member.arg(0)) => {
            return host.value(!event.is("defaultPrevented"));
        }
        "preventDefault" | "returnValue" => prevent_default(event)?,
        "stopPropagation" => event.set("cancelBubble", true)?,
        "stopImmediatePropagation" => ["cancelBubble", "stopped"].iter().try_for_each(|slot| event.set(slot, true))?,
        "composedPath" => {
            let target = event.slots("target").filter(|_| event.is("eventPhase"));
            let path = target.as_ref().map_or(Ok(Vec::new()), crate::browser::event_path)?;
            return host.array(path.into_iter().map(|stop| stop.owner).collect());
        }
        // The `init…Event` methods.
        name => {
            event.set("type", member.text(0)?)?;
            event.set("bubbles", is_truthy(&member.arg(1)))?;
            event.set("cancelable", is_truthy(&member.arg(2)))?;
            event.put("detail", &member.arg(if name == "initCustomEvent" { 3 } else { 4 }))?;
        }
    }
    member.done()
}
