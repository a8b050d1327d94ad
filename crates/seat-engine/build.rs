//! For a browser, compiles the relaxed-SIMD kernel into a module of its own. Within the engine's
//! module, it would keep a browser without relaxed SIMD from loading the engine at all.

use std::env;
use std::process::Command;

const KERNEL: &str = "src/kernels/cpu/relaxed/kernel.rs";
const TARGET: &str = "wasm32-unknown-unknown";

fn main() {
    println!("cargo::rerun-if-changed={KERNEL}");
    println!("cargo::rustc-check-cfg=cfg(own_module)");
    let variable = |name| env::var(name).expect("Cargo sets it");
    if variable("TARGET") != TARGET {
        return;
    }
    let status = Command::new(variable("RUSTC"))
        .args([
            KERNEL,
            "--edition=2024",
            "--crate-type=cdylib",
            "--cfg=own_module",
        ])
        .args(["--target", TARGET, "--out-dir", &variable("OUT_DIR")])
        .args([
            "-Copt-level=3",
            "-Clto",
            "-Cstrip=symbols",
            "-Ctarget-feature=+simd128",
        ])
        // It shares the engine's memory, whose first MiB is a stack that grows down. The far end
        // of that is never reached, and holds this module's own small stack.
        .args(["-Clink-arg=--import-memory", "-Clink-arg=-zstack-size=4096"])
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "{KERNEL} compiles"
    );
}
