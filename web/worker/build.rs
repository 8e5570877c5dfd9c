fn main() {
    // The parser and the interpreter recurse; the default 1 MiB would overflow before their own limits apply.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=2097152");
    }
}
