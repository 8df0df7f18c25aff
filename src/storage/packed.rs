//! A rectangle of values packed to the narrowest width that holds them all.

use super::arc_bytes;

/// Values lie row by row, low bit first, at 1, 2, 4, 8, 16 or 32 bits each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    bits: u8,
    len: u32,

    words: Box<[u32]>,
}

/// With the width a constant, the compiler does many values at a time.
macro_rules! by_width {
    ($bits:expr, $function:ident($argument:expr)) => {
        match $bits {
            1 => $function::<32>($argument),
            2 => $function::<16>($argument),
            4 => $function::<8>($argument),
            8 => $function::<4>($argument),
            16 => $function::<2>($argument),
            _ => $function::<1>($argument),
        }
    };
}

fn pack<const IN_A_WORD: usize>(values: &[u32]) -> Box<[u32]> {
    let word = |group: &[u32]| {
        group.iter().enumerate().fold(0, |word, (at, value)| word | value << (at * 32 / IN_A_WORD))
    };
    let (whole, rest) = values.as_chunks::<IN_A_WORD>();
    whole.iter().map(|group| word(group)).chain((!rest.is_empty()).then(|| word(rest))).collect()
}

fn unpack<const IN_A_WORD: usize>(words: &[u32]) -> Vec<u32> {
    let (bits, mask) = (32 / IN_A_WORD, u32::MAX >> (32 - 32 / IN_A_WORD));
    let groups: Vec<[u32; IN_A_WORD]> =
        words.iter().map(|word| std::array::from_fn(|at| word >> (at * bits) & mask)).collect();
    groups.into_flattened()
}

impl Packed {
    /// In the narrowest width that holds the largest.
    pub fn new(values: &[u32]) -> Self {
        let any = values.iter().fold(0, |any, value| any | value);
        let bits = (u32::BITS - any.leading_zeros()).next_power_of_two();
        let words = by_width!(bits, pack(values));
        Self { bits: bits as u8, len: values.len() as u32, words }
    }

    /// The value at an index.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        let bit = index * usize::from(self.bits);
        (self.words[bit / 32] >> (bit % 32)) & (u32::MAX >> (32 - self.bits))
    }

    /// In their order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        (0..self.len as usize).map(|index| self.get(index))
    }

    /// In their order.
    pub fn to_vec(&self) -> Vec<u32> {
        let mut values = by_width!(self.bits, unpack(&self.words));
        values.truncate(self.len as usize);
        values
    }

    pub(super) fn shared_bytes(&self) -> u64 {
        arc_bytes::<Self>() + size_of_val(&*self.words) as u64
    }

    /// The width in bits as one byte, then the values in little-endian 32-bit words.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.bits; 1 + 4 * self.words.len()];
        for (place, word) in bytes[1..].as_chunks_mut().0.iter_mut().zip(&self.words) {
            *place = word.to_le_bytes();
        }
        bytes
    }

    /// The most that [`Self::to_bytes`] can take for `len` values.
    pub(crate) fn max_bytes(len: usize) -> usize {
        1 + 4 * len
    }

    /// Reads `len` values written by [`Self::to_bytes`]; `None` if the bytes are not that.
    pub(crate) fn from_bytes(bytes: &[u8], len: usize) -> Option<Self> {
        let (&bits, data) = bytes.split_first()?;
        let well_formed = bits.is_power_of_two()
            && bits <= 32
            && data.len() == 4 * (len * usize::from(bits)).div_ceil(32);
        well_formed.then(|| {
            let words = data.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
            Self { bits, len: len as u32, words }
        })
    }
}
