//! `fetch`. A `data:` URL is read for real. Any other gets a made-up reply, and nothing leaves the engine.

use super::{Interface, Member, Slots, abort_reason, on_abort, schedule};
use crate::host::{Call, HostRef, Work, is_nullish};
use crate::{browser, node};
use rquickjs::{Result, Value};
use tickline_trace::{JobKind, NoteKind, Race, Runtime};

/// None is a delay that people give timers, so that a reply ties with none.
const USUAL_MS: u32 = 120;
const OVERTAKING_MS: u32 = 70;
const SLOW_MS: u32 = 10_120;
const LONGEST_URL_SHOWN: usize = 200;

pub(super) static RESPONSE: Interface = Interface {
    name: "Response",
    parent: None,
    members: "new status=200 statusText=\"\" url=\"\" type=\"default\" redirected=false bodyUsed=false headers=null ok \
        json() text() clone() ::json() body blob() arrayBuffer() bytes() formData() ::error() ::redirect()",
    serve: serve_response,
};

pub(super) static HEADERS: Interface = Interface {
    name: "Headers",
    parent: None,
    members: "new get() has() set() append() delete() entries() keys() values()",
    serve: serve_headers,
};

pub struct Reply {
    pub body: String,
    pub content_type: String,
}

impl Reply {
    pub fn to(host: HostRef, url: &str) -> Result<Self> {
        // A made-up reply would skip the server's callbacks.
        if node::is_own_server(host, url) {
            return Err(host.unsupported("fetch from the snippet's own server"));
        }
        let Some((kind, data)) = url.strip_prefix("data:").and_then(|rest| rest.split_once(',')) else {
            return Ok(Self { body: r#"{"simulated":true}"#.to_owned(), content_type: "application/json".to_owned() });
        };
        if kind.ends_with(";base64") {
            return Err(host.unsupported("a base64 data: URL"));
        }
        let decoded = host.caught(host.call(&host.intrinsic("decodeURIComponent"), &[host.value(data)?]));
        let body = host.unless_halted(decoded)?.map_or(Ok(data.to_owned()), |text| host.text(&text))?;
        Ok(Self { body, content_type: if kind.is_empty() { "text/plain;charset=US-ASCII" } else { kind }.to_owned() })
    }
}

fn label(host: HostRef, url: &str, delay_ms: u32) {
    host.note(NoteKind::SimulatedNetwork { url: url.chars().take(LONGEST_URL_SHOWN).collect(), delay_ms });
}

/// Blocks the thread, for a synchronous request.
pub fn wait_for_reply(host: HostRef, url: &str) {
    if !url.starts_with("data:") {
        label(host, url, USUAL_MS);
        host.advance(USUAL_MS.into());
    }
}

/// Runs `work` when the reply to `url` arrives.
pub fn request<'js>(host: HostRef<'js>, name: &'static str, url: &str, work: Work<'js>) {
    if url.starts_with("data:") {
        return match host.runtime.is_node() {
            true => schedule::after_microtasks(host, 3, work),
            false => browser::queue_task(host, JobKind::Network, Some(name), host.site(), work),
        };
    }
    let open = &host.web.open_requests;
    let rivals = ["setTimeout", "setInterval", "requestAnimationFrame", "timeout"];
    let has_timers = rivals.iter().any(|name| host.program.mention(name).is_some());
    // The delay is made up, so a real reply could come anywhere among the timers and other replies.
    if has_timers || open.get() > 0 {
        host.give_up_completeness();
    }
    let delay_ms = match () {
        () if open.get() > 0 && host.departs(Race::IoOvertakes, None, true) => OVERTAKING_MS,
        () if has_timers && host.departs(Race::SlowIo, None, true) => SLOW_MS,
        () => USUAL_MS,
    };
    label(host, url, delay_ms);
    open.set(open.get() + 1);
    let arrive = move || {
        open.set(open.get() - 1);
        work()
    };
    schedule::after(host, JobKind::Network, name, delay_ms.into(), Box::new(arrive));
}

pub(super) fn fetch<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, url) = (call.host, call.text(0)?);
    let (signal, deferred) = (host.get(&call.arg(1), "signal")?, host.deferred()?);
    let promise = deferred.promise.clone();
    let is_relative = host.runtime.is_node() && !url.contains(':');
    let bad_url = is_relative.then(|| host.thrown(host.type_error(&format!("Failed to parse URL from {url}"))));
    if let Some(reason) = bad_url.or_else(|| abort_reason(host, &signal)) {
        match host.runtime.is_node() {
            true => schedule::after_microtasks(host, 1, Box::new(move || deferred.reject(reason))),
            false => deferred.reject(reason)?,
        }
        return Ok(promise);
    }
    let (reply, response) = (Reply::to(host, &url)?, RESPONSE.instance(host)?);
    fill(&response, &reply.body, &reply.content_type, &host.undefined())?;
    for (slot, text) in [("url", &url[..]), ("statusText", "OK"), ("type", "basic")] {
        response.set(slot, text)?;
    }
    response.set("isRemote", !url.starts_with("data:"))?;
    let (stopped, aborted) = (deferred.clone(), signal.clone());
    let reject = move || abort_reason(host, &aborted).map_or(Ok(()), |reason| stopped.reject(reason));
    let stop = move || {
        if !host.runtime.is_node() {
            return reject();
        }
        schedule::after_microtasks(host, 1, Box::new(reject));
        Ok(())
    };
    on_abort(host, &signal, Box::new(stop))?;
    request(host, "fetch", &url, Box::new(move || deferred.resolve(response.owner)));
    Ok(promise)
}

fn fill<'js>(response: &Slots<'js>, body: &str, content_type: &str, init: &Value<'js>) -> Result<()> {
    let host = response.host;
    let headers = HEADERS.instance(host)?;
    headers.set(":content-type", content_type)?;
    add_headers(&headers, &host.get(init, "headers")?)?;
    response.put("headers", &headers.owner)?;
    response.set("content", body)?;
    ["status", "statusText"].iter().try_for_each(|key| response.put(key, &host.get(init, key)?))
}

fn read_body<'js>(response: &Slots<'js>, format: &'static str) -> Result<Value<'js>> {
    let (host, content) = (response.host, response.text("content"));
    if response.is("bodyUsed") {
        let message = match host.runtime.is_node() {
            true => "Body is unusable: Body has already been read".to_owned(),
            false => format!("Failed to execute '{format}' on 'Response': body stream already read"),
        };
        return host.settled(Err(host.thrown(host.type_error(&message))));
    }
    response.set("bodyUsed", true)?;
    let deferred = host.deferred()?;
    let promise = deferred.promise.clone();
    let work = Box::new(move || {
        let read = if format == "json" { host.ctx.json_parse(content) } else { host.value(content) };
        deferred.settle(host.unless_halted(host.caught(read))?)
    });
    match host.runtime.is_node() {
        true if response.is("isRemote") => node::web::next_tick(host, format, work),
        true => schedule::after_microtasks(host, 2, work),
        // Firefox takes longer than one task (browser/race-everyday-answering-ports).
        false if host.runtime == Runtime::Firefox => schedule::after(host, JobKind::Network, format, 1.0, work),
        false => browser::queue_task(host, JobKind::Network, Some(format), host.site(), work),
    }
    Ok(promise)
}

fn serve_response<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, response, body) = (member.host, &member.own, member.arg(0));
    match member.name {
        "new" => {
            let text = if is_nullish(&body) { String::new() } else { member.text(0)? };
            fill(response, &text, "text/plain;charset=UTF-8", &member.arg(1)).and(member.done())
        }
        // The static one.
        "json" if !response.is("headers") => {
            let (made, text) = (RESPONSE.instance(host)?, host.value(host.ctx.json_stringify(body)?)?);
            fill(&made, &host.text(&text)?, "application/json", &member.arg(1)).and(Ok(made.owner))
        }
        "json" | "text" => read_body(response, member.name),
        "ok" => host.value((200..300).contains(&response.index("status").unwrap_or(200))),
        "clone" => {
            let copy = RESPONSE.instance(host)?;
            for slot in RESPONSE.fields().map(|(name, _)| name).chain(["content", "isRemote"]) {
                copy.put(slot, &response.get(slot))?;
            }
            Ok(copy.owner)
        }
        _ => member.unmodelled(),
    }
}

/// A colon keeps a header's slot apart from all others.
fn slot_of(header: &str) -> String {
    format!(":{}", header.to_ascii_lowercase())
}

fn add_headers<'js>(headers: &Slots<'js>, given: &Value<'js>) -> Result<()> {
    let host = headers.host;
    for name in given.as_object().into_iter().flat_map(|given| given.keys::<String>()) {
        let name = name?;
        headers.set(&slot_of(&name), host.text(&host.get(given, &name)?)?)?;
    }
    Ok(())
}

fn serve_headers<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, headers) = (member.host, &member.own);
    if member.name == "new" {
        return add_headers(headers, &member.arg(0)).and(member.done());
    }
    let slot = slot_of(&member.text(0)?);
    let known = Some(headers.get(&slot)).filter(Value::is_string);
    match member.name {
        "get" => return Ok(known.unwrap_or_else(|| host.null())),
        "has" => return host.value(known.is_some()),
        "append" if known.is_some() => headers.set(&slot, format!("{}, {}", headers.text(&slot), member.text(1)?))?,
        "set" | "append" => headers.set(&slot, member.text(1)?)?,
        "delete" => headers.put(&slot, &host.undefined())?,
        _ => return member.unmodelled(),
    }
    member.done()
}
