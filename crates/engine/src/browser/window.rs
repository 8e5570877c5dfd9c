//! The global object's own members.

use super::{dom, queue_task};
use crate::host::HostRef;
use crate::web::target::{self, EVENT_TARGET};
use crate::web::{self, Interface, Member, Slots};
use rquickjs::{Object, Result, Value};
use tickline_trace::{JobKind, Level, Runtime};

const ORIGIN: &str = "https://example.com";

static WINDOW: Interface = Interface { name: "Window", parent: Some(&EVENT_TARGET), members: "", serve };

/// These are defined only if the snippet names them, since a run pays for each.
const MEMBERS: &str = "name status length top parent frames origin event location navigator localStorage \
    sessionStorage postMessage() confirm() prompt() reportError() @message @unhandledrejection @rejectionhandled \
    @pageshow @beforeunload @unload @hashchange @popstate @storage \
    devicePixelRatio innerHeight innerWidth pageYOffset scrollX scrollY";

static LOCATION: Interface = Interface {
    name: "Location",
    parent: None,
    members: "href origin protocol host hostname pathname search hash port toString() assign() reload() replace()",
    serve: serve_location,
};

static NAVIGATOR: Interface = Interface {
    name: "Navigator",
    parent: None,
    members: "userAgent=\"\" language=\"en-US\" onLine=true clipboard geolocation hardwareConcurrency locks \
        mediaDevices scheduling serviceWorker sendBeacon()",
    serve: |member| member.unmodelled(),
};

static STORAGE: Interface = Interface {
    name: "Storage",
    parent: None,
    members: "length getItem() setItem() removeItem() clear() key()",
    serve: serve_storage,
};

pub(super) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    for name in ["window", "self"] {
        host.define(globals, name, globals.as_value(), false)?;
    }
    globals.set_prototype(Some(&WINDOW.class(host)?.1))?;
    WINDOW.expose(host)?;
    dom::define_handlers(host, &WINDOW, globals)?;
    let is_named = |name: &&str| host.program.may_name(&name.trim_end_matches("()").replace('@', "on"));
    MEMBERS.split_ascii_whitespace().filter(is_named).try_for_each(|member| WINDOW.define(host, globals, member))
}

fn post_message(member: &Member) -> Result<()> {
    let (host, window, options) = (member.host, member.own.clone(), member.arg(1));
    let event = web::message_event(host, &member.arg(0), &if options.is_object() { options } else { member.arg(2) })?;
    event.set("origin", ORIGIN)?;
    event.put("source", &window.owner)?;
    let to = if member.arg(1).is_string() { member.text(1)? } else { "/".to_owned() };
    if to == "*" || to == "/" || to.starts_with(ORIGIN) {
        queue_task(
            host,
            JobKind::Message,
            None,
            host.site(),
            Box::new(move || target::fire(&window, &event).map(drop)),
        );
    }
    Ok(())
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, window, name) = (member.host, &member.own, member.name);
    let single = |class: &'static Interface| -> Result<Slots<'js>> {
        let object = window.slots(name).map_or_else(|| class.instance(host), Ok)?;
        window.put(name, &object.owner).and(Ok(object))
    };
    match name {
        "postMessage" => post_message(member).and(member.done()),
        "reportError" => web::schedule::report(host, Err(host.ctx.throw(member.arg(0)))),
        // The simulated user accepts each dialog as it stands, which a real one may not.
        "confirm" | "prompt" => {
            host.print(Level::Alert, member.text(0)?);
            host.give_up_completeness();
            match member.args.get(1) {
                _ if name == "confirm" => host.value(true),
                offered => host.value(offered.map_or(Ok(String::new()), |offered| host.text(offered))?),
            }
        }
        "name" | "status" if member.is_set() => window.set(name, member.text(0)?).and(member.done()),
        "name" | "status" => member.stored(""),
        "top" => Ok(window.owner.clone()),
        "location" if member.is_set() => member.unmodelled(),
        // A snippet's own variable of the same name takes the member's place.
        _ if member.is_set() => host.set(&host.ctx.globals(), name, member.arg(0)).and(member.done()),
        "parent" | "frames" => Ok(window.owner.clone()),
        "length" => host.value(0),
        "origin" => host.value(ORIGIN),
        "event" => Ok(window.get("event")),
        "location" => Ok(single(&LOCATION)?.owner),
        "localStorage" | "sessionStorage" => Ok(single(&STORAGE)?.owner),
        "navigator" => {
            let navigator = single(&NAVIGATOR)?;
            let product = if host.runtime == Runtime::Firefox { "Gecko Firefox" } else { "AppleWebKit Chrome" };
            navigator.set("userAgent", format!("Mozilla/5.0 {product}")).and(Ok(navigator.owner))
        }
        _ => member.unmodelled(),
    }
}

fn serve_location<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    member.host.value(match member.name {
        _ if member.is_set() => return member.unmodelled(),
        "href" | "toString" => "https://example.com/",
        "origin" => ORIGIN,
        "protocol" => "https:",
        "host" | "hostname" => "example.com",
        "pathname" => "/",
        "search" | "hash" | "port" => "",
        _ => return member.unmodelled(),
    })
}

/// Items are the object's own properties, as they appear to be in a browser.
fn serve_storage<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, items): (_, Object) = (member.host, member.own.owner.get()?);
    let keys = || items.keys::<String>().inspect(|_| host.spend(1)).collect::<Result<Vec<_>>>();
    match member.name {
        "length" => return host.value(keys()?.len()),
        "key" => return keys()?.get(member.number(0)? as usize).map_or(Ok(host.null()), |key| host.value(key)),
        "getItem" => {
            let item = crate::quickjs::own_property(&items, &host.value(member.text(0)?)?)?;
            return item.map_or(Ok(host.null()), |item| host.value(host.text(&item.value)?));
        }
        "setItem" => host.set(&items, &member.text(0)?, member.text(1)?)?,
        "removeItem" => items.remove(member.text(0)?)?,
        _ => keys()?.into_iter().try_for_each(|key| items.remove(key))?,
    }
    member.done()
}
