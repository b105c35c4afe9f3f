//! Finds a grid's rows, or its columns, among empty ones that may be margins or part its boxes.

/// The lines that belong to grids of this size, if there is just one way to choose them.
pub fn select(is_empty: &[bool], size: usize) -> Option<Vec<usize>> {
    let count = is_empty.len();
    let filled: Vec<usize> = (0..count).filter(|&line| !is_empty[line]).collect();
    let (&first, &last) = filled.first().zip(filled.last())?;
    let is_unbroken = |grid: &[usize]| grid.len() == size && grid[size - 1] - grid[0] == size - 1;
    if filled.chunks(size).all(is_unbroken) {
        return Some(filled);
    } else if count.is_multiple_of(size) {
        return Some((0..count).collect());
    }
    let mut choices = Vec::new();
    for band in (1..=size).filter(|&band| size.is_multiple_of(band)) {
        let span = size + size / band - 1;
        for start in
            (last + 1).saturating_sub(span)..(first + 1).min((count + 1).saturating_sub(span))
        {
            let (spacers, lines): (Vec<usize>, _) =
                (start..start + span).partition(|line| (line - start) % (band + 1) == band);
            if spacers.iter().all(|&line| is_empty[line]) {
                choices.push(lines);
            }
        }
    }
    choices.pop().filter(|_| choices.is_empty())
}
