//! Gives the programs of the Windows package their icon, version and manifest. Other builds need nothing from here.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "windows-package")]
    embed_windows_resources()?;
    Ok(())
}

#[cfg(feature = "windows-package")]
fn embed_windows_resources() -> std::io::Result<()> {
    const ICON: &str = "packaging/windows/rwxview.ico";
    const MANIFEST: &str = "packaging/windows/rwxview.manifest";

    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    // The name and the version are taken from Cargo.toml.
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set_manifest_file(MANIFEST)
        .set("CompanyName", env!("CARGO_PKG_AUTHORS"))
        .set("Comments", env!("CARGO_PKG_DESCRIPTION"))
        .compile()
}
