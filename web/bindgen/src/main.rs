//! `bindgen MODULE FOLDER` writes a WebAssembly module and the JavaScript that loads it.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else { bail!("give a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false);
    bindgen.typescript(false).demangle(false).remove_name_section(true).generate(folder)
}
