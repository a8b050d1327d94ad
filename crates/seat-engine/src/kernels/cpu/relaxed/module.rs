//! Starting the kernel's module, and finding out what its dot product does.

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

use super::kernel::Product;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Exports;

    #[wasm_bindgen(method)]
    fn probe(this: &Exports, input: i8, weight: u8) -> i32;

    #[wasm_bindgen(method)]
    fn multiply(this: &Exports, product: *mut u8);
}

#[derive(Clone)]
pub struct Module {
    exports: Exports,
    /// The dot product reads weights as unsigned, so they are shifted up by 128.
    pub is_unsigned: bool,
}

thread_local! {
    static MODULE: Option<Module> = Module::start();
}

impl Module {
    /// None in a browser without relaxed SIMD, or on a processor without a dot product of bytes.
    pub fn get() -> Option<Self> {
        MODULE.with(Clone::clone)
    }

    pub fn multiply(&self, product: &mut Product) {
        self.exports.multiply(std::ptr::from_mut(product).cast());
    }

    fn start() -> Option<Self> {
        let code = include_bytes!(concat!(env!("OUT_DIR"), "/kernel.wasm"));
        let module = WebAssembly::Module::new(&Uint8Array::from(&code[..])).ok()?;
        let (imports, environment) = (Object::new(), Object::new());
        Reflect::set(&environment, &"memory".into(), &wasm_bindgen::memory()).ok()?;
        Reflect::set(&imports, &"env".into(), &environment).ok()?;
        let instance = WebAssembly::Instance::new(&module, &imports).ok()?;
        let exports: Exports = instance.exports().unchecked_into();
        // The standard promises only seven bits of a weight, and a fixed reading of the eighth:
        // unsigned with VNNI and signed on Arm. Older x86 saturates, and would gain nothing anyway.
        let is_unsigned = match exports.probe(127, 0xff) {
            sum if sum == 4 * 127 * 255 => true,
            sum if sum == -4 * 127 => false,
            _ => return None,
        };
        Some(Self {
            exports,
            is_unsigned,
        })
    }
}
