//! Lists a model's problems, with no graphics stack: `cargo run --no-default-features --example problems FILE`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = rwxview::load(std::env::args_os().nth(1).ok_or("name a model")?)?;
    for problem in model.problems().list() {
        let line = problem.place.as_ref().map_or(0, |place| place.line);
        println!("line {line}: {}: {problem}", problem.severity().name());
    }
    println!(
        "{} triangles with an area of {:.4}",
        model.counts().triangles,
        model.area(None)
    );
    Ok(())
}
