//! `XMLHttpRequest`, which gets the same replies as `fetch`.

use crate::host::is_truthy;
use crate::web::target::{self, EVENT_TARGET, Send};
use crate::web::{self, Interface, Member, PROGRESS_EVENT, Reply, Slots, schedule};
use rquickjs::{Result, Value};
use tickline_trace::JobKind;

pub(super) static REQUEST: Interface = Interface {
    name: "XMLHttpRequest",
    parent: Some(&EVENT_TARGET),
    members: "new UNSENT=0 OPENED=1 HEADERS_RECEIVED=2 LOADING=3 DONE=4 ::UNSENT=0 ::OPENED=1 ::HEADERS_RECEIVED=2 \
        ::LOADING=3 ::DONE=4 readyState=0 status=0 statusText=\"\" responseText=\"\" responseURL=\"\" response \
        responseType timeout open() send() abort() setRequestHeader() overrideMimeType() getResponseHeader() \
        getAllResponseHeaders() @readystatechange @loadstart @progress @load @loadend @error @abort @timeout upload \
        responseXML",
    serve,
};

/// A state to enter, if any, and the event that tells of it.
type Step = (Option<i32>, &'static str);

const CHANGE: &str = "readystatechange";
const SUCCESS: [Step; 6] =
    [(Some(2), CHANGE), (Some(3), CHANGE), (None, "progress"), (Some(4), CHANGE), (None, "load"), (None, "loadend")];

/// Makes the replies that are on their way stale, and returns the number of the new round.
fn next_round(request: &Slots) -> Result<usize> {
    let round = request.index("round").unwrap_or(0) + 1;
    request.set("round", round).and(Ok(round))
}

fn take_steps(request: &Slots, round: usize, steps: &[Step], send: Send) -> Result<()> {
    for &(state, name) in steps.iter().take_while(|_| request.index("round") == Some(round)) {
        if let Some(state) = state {
            request.set("readyState", state)?;
            request.set("isSent", (2..4).contains(&state))?;
        }
        send(request, &web::trusted_event(request.host, &PROGRESS_EVENT, name, &[])?)?;
    }
    Ok(())
}

fn fail(request: &Slots, why: &'static str, send: Send) -> Result<()> {
    if !request.is("isSent") {
        return Ok(());
    }
    request.set("status", 0)?;
    take_steps(request, next_round(request)?, &[(Some(4), CHANGE), (None, why), (None, "loadend")], send)
}

fn send(request: &Slots) -> Result<()> {
    let (host, url) = (request.host, request.text("url"));
    if request.index("readyState") != Some(1) || request.is("isSent") {
        return Err(host.throw_dom("InvalidStateError", "The object's state must be OPENED."));
    }
    let (reply, round, is_sync) = (Reply::to(host, &url)?, next_round(request)?, request.is("isSync"));
    let (answered, timed) = (request.clone(), request.clone());
    let arrive = move || {
        if answered.index("round") != Some(round) {
            return Ok(());
        }
        answered.set("status", 200)?;
        answered.put("responseURL", &answered.get("url"))?;
        for (slot, text) in [("statusText", "OK"), ("responseText", &reply.body), ("type", &reply.content_type)] {
            answered.set(slot, text)?;
        }
        let (steps, send): (_, Send) =
            if is_sync { (&SUCCESS[3..], target::dispatch) } else { (&SUCCESS, target::fire) };
        take_steps(&answered, round, steps, send)
    };
    if is_sync {
        web::wait_for_reply(host, &url);
        return arrive();
    }
    request.set("isSent", true)?;
    take_steps(request, round, &[(None, "loadstart")], target::dispatch)?;
    web::request(host, "XMLHttpRequest", &url, Box::new(arrive));
    if let Some(timeout) = request.index("timeout").filter(|&timeout| timeout as i32 > 0) {
        let expire =
            move || if timed.index("round") == Some(round) { fail(&timed, "timeout", target::fire) } else { Ok(()) };
        schedule::after(host, JobKind::Network, "timeout", timeout as f64, Box::new(expire));
    }
    Ok(())
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, request) = (member.host, &member.own);
    let state = request.index("readyState").unwrap_or(0);
    match member.name {
        // No server reads the headers.
        "new" | "setRequestHeader" | "overrideMimeType" => {}
        "responseType" => return member.stored(""),
        "timeout" => return member.stored(0),
        "open" => {
            request.set("url", member.text(1)?)?;
            request.set("isSync", member.args.get(2).is_some_and(|is_async| !is_truthy(is_async)))?;
            request.set("isSent", false)?;
            let steps = [(Some(1), CHANGE)];
            take_steps(request, next_round(request)?, &steps[usize::from(state == 1)..], target::dispatch)?;
        }
        "send" => send(request)?,
        "abort" => {
            fail(request, "abort", target::dispatch)?;
            if request.index("readyState") == Some(4) {
                request.set("readyState", 0)?;
            }
        }
        "response" => {
            return match &request.text("responseType")[..] {
                "" | "text" => host.value(request.text("responseText")),
                "json" => {
                    let parsed = host.caught(host.ctx.json_parse(request.text("responseText")));
                    Ok(host.unless_halted(parsed)?.unwrap_or_else(|_| host.null()))
                }
                _ => member.unmodelled(),
            };
        }
        "getResponseHeader" if state > 1 && member.text(0)?.eq_ignore_ascii_case("content-type") => {
            return Ok(request.get("type"));
        }
        "getResponseHeader" => return Ok(host.null()),
        "getAllResponseHeaders" => return host.value(format!("content-type: {}\r\n", request.text("type"))),
        _ => return member.unmodelled(),
    }
    member.done()
}
