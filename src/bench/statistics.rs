//! Summaries of samples. An empty sample gives NaN.

/// The value at this share of the sorted sample, by nearest rank.
pub fn quantile(sample: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut sorted: Vec<f64> = sample.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

pub fn median(sample: impl IntoIterator<Item = f64>) -> f64 {
    quantile(sample, 0.5)
}

pub fn mean(sample: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = sample.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn geometric_mean(sample: impl IntoIterator<Item = f64>) -> f64 {
    mean(sample.into_iter().map(f64::ln)).exp()
}

pub fn milliseconds_since(start: std::time::Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
