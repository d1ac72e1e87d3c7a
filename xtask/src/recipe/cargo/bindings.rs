//! From a compiled module to the script and the smaller module that a page loads.

use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::{loads::Load, pages::Wanted};
use crate::{
    files::remove_folder,
    progress::warn,
    recipe::collect,
    toolchain::{self, Tool},
};

pub struct Binder<'a> {
    pub bindgen: &'a Tool,
    pub optimiser: Option<&'a Tool>,
    pub wanted: &'a Wanted,
}

impl Binder<'_> {
    /// Writes the bindings of `module` into the folder `out`.
    pub fn bind(&self, module: &Path, out: &Path) -> Result<()> {
        let stem = &self.wanted.stem;
        let mut bindgen = self.bindgen.command();
        bindgen
            .arg(module)
            .args(["--no-typescript", "--target", self.flavour(), "--out-name", stem, "--out-dir"])
            .arg(out);
        let help = "the crate must use wasm-bindgen; for another kind of build, pass --command CMD --dist DIR";
        toolchain::run(&format!("wasm-bindgen {stem}"), &mut bindgen, help)?;

        let Some(optimiser) = self.optimiser else { return Ok(()) };
        let (bound, smaller) = (out.join(format!("{stem}_bg.wasm")), out.join("optimised"));
        let mut wasm_opt = optimiser.command();
        wasm_opt.arg(&bound).args(["-O", "-o"]).arg(&smaller);
        match toolchain::run(&format!("wasm-opt {stem}"), &mut wasm_opt, "") {
            Ok(()) => fs_err::rename(smaller, bound)?,
            Err(error) => warn(format_args!("{stem}_bg.wasm stays as it was compiled, because {error:#}")),
        }
        Ok(())
    }

    /// As [`Self::bind`], keeping the last result in `store` for as long as its inputs stay the same.
    pub fn bind_cached(&self, module: &Path, out: &Path, store: &Path) -> Result<()> {
        let slot = store.join(format!("{}.{}", self.wanted.stem, self.flavour()));
        let versions = format!("{} {:?}", self.bindgen.version, self.optimiser.map(|tool| &tool.version));
        let digest = Sha256::new().chain_update(versions).chain_update(fs_err::read(module)?).finalize();
        let kept = slot.join(hex::encode(digest));
        if !kept.exists() {
            remove_folder(&slot)?;
            self.bind(module, &slot.join("partial"))?;
            fs_err::rename(slot.join("partial"), &kept)?;
        }
        // Copied, because the next build may replace the slot while this one's files are in use.
        for (name, path) in collect::whole(&kept)? {
            let copy = out.join(name);
            fs_err::create_dir_all(copy.parent().unwrap_or(out))?;
            fs_err::copy(path, copy)?;
        }
        Ok(())
    }

    fn flavour(&self) -> &'static str {
        if self.wanted.load == Load::Classic { "no-modules" } else { "web" }
    }
}
