fn main() {
    for line in 1..=threecrown_portable::batches() {
        println!("{:016x}", threecrown_portable::hash_of_batch(line));
    }
}
