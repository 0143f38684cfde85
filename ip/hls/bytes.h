// Bytes, columns and blocks, and the linear steps of FIPS 197. The first byte is the lowest.
#pragma once

#include <ap_int.h>

typedef ap_uint<8> Byte;
typedef ap_uint<32> Word;
typedef ap_uint<128> Block;

template <int BITS>
Byte byte_of(const ap_uint<BITS> &bytes, int index) {
#pragma HLS INLINE
    return bytes.range(8 * index + 7, 8 * index);
}

inline Byte xtime(Byte a) {
#pragma HLS INLINE
    return Byte(a << 1) ^ Byte(a[7] ? 0x1b : 0);
}

// The byte that ShiftRows, or its inverse, brings to this row and column.
inline Byte shifted_byte(const Block &state, int row, int column, bool inverse) {
#pragma HLS INLINE
    const Byte forward = byte_of(state, 4 * ((column + row) % 4) + row);
    const Byte backward = byte_of(state, 4 * ((column + 4 - row) % 4) + row);
    return inverse ? backward : forward;
}

// InvMixColumns is MixColumns after a cheap step of its own, so the two share their logic.
inline Word mix_column(const Word &column, bool inverse) {
#pragma HLS INLINE
    Word a = 0, result = 0;
    for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
        const Byte byte = byte_of(column, row), opposite = byte_of(column, row ^ 2);
        a.range(8 * row + 7, 8 * row) = inverse ? Byte(byte ^ xtime(xtime(byte ^ opposite))) : byte;
    }
    for (int row = 0; row < 4; ++row) {
#pragma HLS UNROLL
        const Byte next = byte_of(a, (row + 1) % 4);
        const Byte others = next ^ byte_of(a, (row + 2) % 4) ^ byte_of(a, (row + 3) % 4);
        result.range(8 * row + 7, 8 * row) = Byte(xtime(byte_of(a, row) ^ next) ^ others);
    }
    return result;
}
