//! A headless browser on a loopback page, which asks for one snippet after another and posts back what each printed.

use super::RUN_LIMIT;
use crate::{case::Snippet, process};
use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use std::{
    fs::{self, File},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};
use tickline_recordings::Output;
use tickline_trace::Runtime;
use tiny_http::{Header, Request, Response, Server};

const PAGE: &str = r#"<!doctype html><meta charset="utf-8"><body><script type="module" src="/page.js"></script>"#;
const START_LIMIT: Duration = Duration::from_secs(120);
/// The page's own time to report a run that it cut short.
const GRACE: Duration = Duration::from_secs(10);
const CHROMIUM_FLAGS: [&str; 8] = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-background-timer-throttling",
    "--remote-debugging-port=0", // Without it, a headless Chromium may quit once the page has loaded.
];

pub struct Browser {
    server: Server,
    process: Child,
    /// The page's request for its next snippet.
    waiting: Option<Request>,
    profile: tempfile::TempDir,
}

impl Browser {
    pub fn start(runtime: Runtime, program: &Path) -> Result<Self> {
        let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
        let port = server.server_addr().to_ip().context("not a TCP server")?.port();
        let profile = tempfile::tempdir()?;
        let log = profile.path().join("log");

        // Our server is also the proxy, and refuses everything: no request leaves this machine.
        let mut command = Command::new(program);
        command.arg("--headless");
        if runtime == Runtime::Firefox {
            fs::write(profile.path().join("user.js"), firefox_preferences(port))?;
            command.args(["--no-remote", "--profile"]).arg(profile.path());
        } else {
            command.args(CHROMIUM_FLAGS).args(process::is_root().then_some("--no-sandbox"));
            command.arg(format!("--proxy-server=127.0.0.1:{port}"));
            command.arg(format!("--user-data-dir={}", profile.path().display()));
        }
        command.arg(format!("http://127.0.0.1:{port}/")).stdout(Stdio::null()).stderr(File::create(&log)?);

        let mut browser = Self { server, process: process::start(&mut command)?, waiting: None, profile };
        browser.waiting = browser.next_report(START_LIMIT)?;
        if browser.waiting.is_none() {
            bail!("{} never opened the page:\n{}", runtime.id(), browser.log());
        }
        Ok(browser)
    }

    /// `None` if the page no longer answers.
    pub fn run(&mut self, snippet: &Snippet, quiet: Duration) -> Result<Option<Output>> {
        let html: String = snippet.directives("html").collect();
        let job =
            json!({ "snippet": snippet, "html": html, "quietMs": quiet.as_millis(), "limitMs": RUN_LIMIT.as_millis() });
        self.waiting.take().context("the page is stuck")?.respond(Response::from_string(job.to_string()))?;
        self.waiting = self.next_report(RUN_LIMIT + GRACE)?;
        Ok(self.waiting.as_mut().map(|report| serde_json::from_reader(report.as_reader())).transpose()?)
    }

    fn next_report(&mut self, limit: Duration) -> Result<Option<Request>> {
        let began = Instant::now();
        while began.elapsed() < limit {
            if let Some(status) = self.process.try_wait()? {
                bail!("the browser quit ({status}):\n{}", self.log());
            }
            let Some(request) = self.server.recv_timeout(Duration::from_millis(500))? else { continue };
            let (status, kind, body) = match request.url() {
                "/report" => return Ok(Some(request)),
                "/" => (200, "text/html", PAGE),
                "/page.js" => (200, "text/javascript", include_str!("page.js")),
                _ => (404, "text/plain", ""),
            };
            let kind = Header::from_bytes("Content-Type", kind).expect("ASCII");
            // The browser may have given up on a request of its own.
            request.respond(Response::from_string(body).with_status_code(status).with_header(kind)).ok();
        }
        Ok(None)
    }

    fn log(&self) -> String {
        fs::read_to_string(self.profile.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Its helper processes end when they lose their parent.
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

fn firefox_preferences(port: u16) -> String {
    let preferences = [
        ("network.proxy.type", json!(1)),
        ("network.proxy.http", json!("127.0.0.1")),
        ("network.proxy.http_port", json!(port)),
        ("network.proxy.ssl", json!("127.0.0.1")),
        ("network.proxy.ssl_port", json!(port)),
        ("network.proxy.failover_direct", json!(false)),
        ("network.proxy.allow_bypass", json!(false)),
        ("network.captive-portal-service.enabled", json!(false)),
        ("network.connectivity-service.enabled", json!(false)),
        ("network.dns.disablePrefetch", json!(true)),
        ("network.trr.mode", json!(5)),
        // A welcome tab would put ours in the background, where timers are throttled.
        ("browser.aboutwelcome.enabled", json!(false)),
        ("browser.startup.homepage_override.mstone", json!("ignore")),
        ("datareporting.policy.dataSubmissionEnabled", json!(false)),
    ];
    preferences.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n")).concat()
}
