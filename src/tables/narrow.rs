//! Conversions to a smaller type, where a limit of the tables says that the number fits.

/// Panics where a cast would lose bits, since a wrong index or value would make a false proof.
#[inline(always)]
pub(crate) fn narrow<T: TryInto<U>, U>(number: T) -> U {
    number.try_into().unwrap_or_else(|_| panic!("a number is past the limits of a table"))
}
