pub fn run(_: Option<&std::path::Path>) -> Result<(), crate::Error> {
    Ok(())
}
