fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // The parser and the interpreter recurse; the default 1 MiB would overflow before their own limits apply.
        println!("cargo::rustc-link-arg=-zstack-size=2097152");
        // One segment for each constant, which tells `crates/starter` where a table begins and ends.
        println!("cargo::rustc-link-arg=--no-merge-data-segments");
    }
}
