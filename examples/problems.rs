//! Lists a model's problems, with no graphics stack: `cargo run --no-default-features --example problems FILE`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a model")?;
    let model = rwxview::load(path)?;
    for problem in model.problems().list() {
        let severity = problem.severity().name();
        match &problem.place {
            Some(place) => println!("line {}: {severity}: {problem}", place.line),
            None => println!("{severity}: {problem}"),
        }
    }
    let triangles = model.counts().triangles;
    let area = model.area(None);
    println!("{triangles} triangles with an area of {area:.4}");
    Ok(())
}
