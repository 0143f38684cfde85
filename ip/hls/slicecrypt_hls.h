// AES-128, AES-192 and AES-256 in CBC and CTR, both directions, for Vitis HLS. docs/hls.md has its use.
#pragma once

#include <ap_axi_sdata.h>
#include <ap_int.h>
#include <hls_stream.h>

// A block, or a word of the settings. The first byte is in bits 7:0.
typedef ap_axiu<128, 0, 0, 0> Beat;
typedef ap_axiu<32, 0, 0, 0> Setting;

enum Command { CARRY_ON = 0, LOAD = 1, WIPE = 2 };
// These two have the values of slicecrypt_axil's CONFIG register and error codes.
enum Config { CBC = 1, CTR = 2, DECRYPT = 8, KEY_192 = 16, KEY_256 = 32 };
enum Result { DONE = 0, UNSUPPORTED = 2, PARTIAL_BLOCK = 4, NULL_BYTE = 5, NOT_READY = 6 };

// CARRY_ON takes one packet, up to `last`, and gives one of the same length. What is refused comes out as zeros.
// LOAD first takes one frame of settings: a Config word, the key, and the IV with `last`.
// WIPE erases the key and all that came from it, and takes no packet.
//
// The key comes on a stream because HLS makes every AXI4-Lite argument readable.
ap_uint<8> slicecrypt_hls(hls::stream<Beat> &s_axis, hls::stream<Beat> &m_axis, hls::stream<Setting> &s_settings,
                          ap_uint<8> command);
