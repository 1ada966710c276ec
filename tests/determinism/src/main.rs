fn main() {
    for place in 0..threecrown_portable::batches() {
        println!("{:016x}", threecrown_portable::hash_of_batch(place));
    }
}
