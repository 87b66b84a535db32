//! Linear systems of a symmetric, positive definite matrix.

/// The rows of L, where the matrix is L times its transpose.
pub(super) struct Cholesky(Vec<Vec<f64>>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Cholesky {
    /// Takes the lower triangle: row i has i + 1 numbers.
    pub(super) fn new(mut rows: Vec<Vec<f64>>) -> Cholesky {
        for i in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            for (j, earlier) in above.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], earlier)) / earlier[j];
            }
            // Rounding must not take the root of a negative number.
            row[i] = (row[i] - dot(&row[..i], row)).max(1e-12).sqrt();
        }
        Cholesky(rows)
    }

    pub(super) fn solve(&self, mut x: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            x[i] = (x[i] - dot(&x[..i], row)) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            x[i] /= row[i];
            let known = x[i];
            x[..i].iter_mut().zip(row).for_each(|(x, factor)| *x -= factor * known);
        }
        x
    }

    pub(super) fn inverse(&self) -> Vec<Vec<f64>> {
        let unit = |i| (0..self.0.len()).map(|j| f64::from(u8::from(i == j))).collect();
        (0..self.0.len()).map(|i| self.solve(unit(i))).collect()
    }
}
