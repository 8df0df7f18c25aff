//! A rectangle of values packed to the narrowest width that holds them all.

use super::arc_bytes;

/// Values lie row by row, low bit first, at 1, 2, 4, 8, 16 or 32 bits each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    bits: u8,
    len: u32,
    max: u32,
    nonzero: u32,
    words: Box<[u32]>,
}

impl Packed {
    pub fn new(values: &[u32]) -> Self {
        let max = values.iter().copied().max().unwrap_or(0);
        let bits = (u32::BITS - max.leading_zeros()).next_power_of_two();
        let words = values
            .chunks((u32::BITS / bits) as usize)
            .map(|group| {
                group.iter().zip(0..).fold(0, |word, (value, i)| word | value << (i * bits))
            })
            .collect();
        let nonzero = values.iter().filter(|&&value| value != 0).count() as u32;
        Self { bits: bits as u8, len: values.len() as u32, max, nonzero, words }
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        let bit = index * usize::from(self.bits);
        (self.words[bit / 32] >> (bit % 32)) & (u32::MAX >> (32 - self.bits))
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        (0..self.len as usize).map(|index| self.get(index))
    }

    pub fn max(&self) -> u32 {
        self.max
    }

    pub fn nonzero(&self) -> u64 {
        self.nonzero.into()
    }

    pub(super) fn shared_bytes(&self) -> u64 {
        arc_bytes::<Self>() + size_of_val(&*self.words) as u64
    }

    /// The width in bits as one byte, then the values in little-endian 32-bit words.
    pub fn to_bytes(&self) -> Vec<u8> {
        std::iter::once(self.bits)
            .chain(self.words.iter().flat_map(|word| word.to_le_bytes()))
            .collect()
    }

    /// The most that [`Self::to_bytes`] can take for `len` values.
    pub fn max_bytes(len: usize) -> usize {
        1 + 4 * len
    }

    /// Reads `len` values written by [`Self::to_bytes`]; `None` if the bytes are not that.
    pub fn values_from_bytes(bytes: &[u8], len: usize) -> Option<Vec<u32>> {
        let (&bits, data) = bytes.split_first()?;
        let well_formed = bits.is_power_of_two()
            && bits <= 32
            && data.len() == 4 * (len * usize::from(bits)).div_ceil(32);
        well_formed.then(|| {
            let words = data.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
            Self { bits, len: len as u32, max: 0, nonzero: 0, words }.values().collect()
        })
    }
}
