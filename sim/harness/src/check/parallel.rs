//! Shares work among the cores. rayon's parallel iterators would take far longer to compile.

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// What `work` gives for each item, in their order.
pub(super) fn on_all_cores<T: Send, R: Send>(
    items: Vec<T>,
    work: &(dyn Fn(T) -> R + Sync),
) -> Vec<R> {
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);

    let mut jobs: Vec<Job> = Vec::new();
    for (item, result) in items.into_iter().zip(&mut results) {
        jobs.push(Box::new(move || *result = Some(work(item))));
    }
    run(jobs);
    results.into_iter().flatten().collect()
}

fn run(jobs: Vec<Job>) {
    rayon::scope(|scope| {
        for job in jobs {
            scope.spawn(|_| job());
        }
    });
}
