// The two styles. Each gives the key schedule's S-box, and a round without its key.
// Decryption is FIPS 197's equivalent inverse cipher, so both directions have their steps in one order.
#pragma once

#include "bytes.h"
#include "constants.h"

#ifndef SLICECRYPT_COMPOSITE_FIELD

// T-tables in block RAM: a column is the XOR of four entries, each rotated to its row.

inline Word sub_word(const Word &word) {
#pragma HLS INLINE
    static const unsigned char sbox[256] = {SBOX_ENTRIES};
#pragma HLS BIND_STORAGE variable=sbox type=rom_np impl=bram
    Word result = 0;
    for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
        result.range(8 * row + 7, 8 * row) = sbox[byte_of(word, row)];
    }
    return result;
}

inline Block keyless_round(const Block &state, bool inverse, bool last) {
#pragma HLS INLINE
    static const unsigned int t_table[1024] = {T_TABLE_ENTRIES};
#pragma HLS BIND_STORAGE variable=t_table type=rom_np impl=bram
    const ap_uint<10> page = (last ? 512 : 0) | (inverse ? 256 : 0);
    Block result = 0;
    for (int column = 0; column < 4; ++column) {
#pragma HLS UNROLL
        Word sum = 0;
        for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
            const Word entry = t_table[page | shifted_byte(state, row, column, inverse)];
            sum ^= Word(entry << 8 * row) | Word(entry >> (32 - 8 * row) % 32);
        }
        result.range(32 * column + 31, 32 * column) = sum;
    }
    return result;
}

#else

// A composite field, after Wolkerstorfer, Oswald and Lamberger: no table, and one inversion for both directions.

typedef ap_uint<4> Nibble;

template <unsigned long long COLUMNS, int CONSTANT>
Byte mapped(AffineMap<COLUMNS, CONSTANT>, const Byte &x) {
#pragma HLS INLINE
    Byte y = CONSTANT;
    for (int bit = 0; bit < 8; ++bit) {
#pragma HLS UNROLL
        if (x[bit]) y ^= Byte(COLUMNS >> 8 * bit);
    }
    return y;
}

inline Nibble times(Nibble a, const Nibble &b) {
#pragma HLS INLINE
    Nibble product = 0;
    for (int bit = 0; bit < 4; ++bit) {
#pragma HLS UNROLL
        if (b[bit]) product ^= a;
        a = Nibble(a << 1) ^ Nibble(a[3] ? 3 : 0);
    }
    return product;
}

// h y + l has the inverse (h y + h + l) / (c h^2 + l (h + l)), and a nibble's inverse is its 14th power.
inline Byte field_inverse(const Byte &x) {
#pragma HLS INLINE
    const Nibble high = x.range(7, 4), low = x.range(3, 0), both = high ^ low;
    const Nibble norm = times(times(high, high), FIELD_CONSTANT) ^ times(low, both);
    const Nibble square = times(norm, norm), fourth = times(square, square);
    const Nibble reciprocal = times(times(square, fourth), times(fourth, fourth));
    return Byte(times(high, reciprocal)) << 4 | times(both, reciprocal);
}

inline Byte sub_byte(const Byte &x, bool inverse) {
#pragma HLS INLINE
    const Byte y = field_inverse(inverse ? mapped(InverseAffineThenIntoField(), x) : mapped(IntoField(), x));
    return inverse ? mapped(OutOfField(), y) : mapped(OutOfFieldThenAffine(), y);
}

inline Word sub_word(const Word &word) {
#pragma HLS INLINE
    Word result = 0;
    for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
        result.range(8 * row + 7, 8 * row) = sub_byte(byte_of(word, row), false);
    }
    return result;
}

inline Block keyless_round(const Block &state, bool inverse, bool last) {
#pragma HLS INLINE
    Block result = 0;
    for (int column = 0; column < 4; ++column) {
#pragma HLS UNROLL
        Word substituted = 0;
        for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
            substituted.range(8 * row + 7, 8 * row) = sub_byte(shifted_byte(state, row, column, inverse), inverse);
        }
        result.range(32 * column + 31, 32 * column) = last ? substituted : mix_column(substituted, inverse);
    }
    return result;
}

#endif
