fn main() {
    // `include_dir!` does not notice new catalogue files by itself.
    println!("cargo::rerun-if-changed=variants");
}
