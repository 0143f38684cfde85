// A round a cycle, with four blocks taking turns in it. Round keys are expanded once for each LOAD.
// rounds.h has the two styles: define SLICECRYPT_COMPOSITE_FIELD for the one with no table.
#include "slicecrypt_hls.h"

#include "rounds.h"

namespace {

const int MOST_ROUNDS = 14;
const int LANES = 4;  // blocks in flight, and so the cycles that one round may take
const int IV_WORDS = 4;

struct Settings {
    bool usable, counting, inverse;
    ap_uint<4> rounds;
    ap_uint<256> key;
    Block iv;
};

// It takes the whole frame, whatever is wrong with it, so the next one starts in step.
Settings read_settings(hls::stream<Setting> &words) {
    Setting word = words.read();
    const Word config = word.data;
    const int mode = config.range(2, 0), size = config.range(7, 4), key_words = 4 + 2 * size;
    Settings settings = {false, mode == CTR, mode == CBC && (config & DECRYPT) != 0, 10, 0, 0};
    bool whole = true;
    int count = 0;
each_word:
    while (!word.last) {
#pragma HLS LOOP_TRIPCOUNT min=8 max=12
#pragma HLS PIPELINE II=1
        word = words.read();
        whole = whole && word.keep == 0xf;
        if (count < key_words) {
            settings.key >>= 32;
            settings.key.range(255, 224) = word.data;
        } else {
            settings.iv >>= 32;
            settings.iv.range(127, 96) = word.data;
        }
        if (count < 64) ++count;
    }
    settings.usable = (mode == CBC || mode == CTR) && size <= 2 && config < 256 && whole &&
                      count == key_words + IV_WORDS;
    if (size == 0) settings.key >>= 128;
    if (size == 1) settings.key >>= 64;
    settings.rounds = size == 0 ? 10 : size == 1 ? 12 : 14;
    return settings;
}

// `window` holds the last eight words, the newest on top. A shorter key also overwrites every round key.
void expand_key(ap_uint<256> key, int rounds, bool inverse, Block round_keys[MOST_ROUNDS + 1]) {
    const int key_words = rounds - 6;
    ap_uint<256> window = 0;
    Block round_key = 0;
    Byte rcon = 1;
    int phase = 0;
expand:
    for (int i = 0; i < 4 * (MOST_ROUNDS + 1); ++i) {
#pragma HLS PIPELINE off
        const Word last = window.range(255, 224), substituted = sub_word(last);
        const Word earlier = key_words == 4   ? Word(window.range(159, 128))
                             : key_words == 6 ? Word(window.range(95, 64))
                                              : Word(window.range(31, 0));
        Word word = earlier ^ last;
        if (i < key_words) {
            word = key.range(31, 0);
        } else if (phase == 0) {
            word = earlier ^ Word(substituted >> 8) ^ Word(substituted << 24) ^ Word(rcon);
            rcon = xtime(rcon);
        } else if (key_words == 8 && phase == 4) {
            word = earlier ^ substituted;
        }
        key >>= 32;
        window >>= 32;
        window.range(255, 224) = word;
        phase = phase + 1 == key_words ? 0 : phase + 1;

        const int round = i / 4;
        round_key >>= 32;
        round_key.range(127, 96) = inverse && round != 0 && round != rounds ? mix_column(word, true) : word;
        if (i % 4 == 3) round_keys[round] = round_key;
    }
}

// The blocks have their first key already. Each enters a round a cycle after the one before.
void run_rounds(Block states[LANES], const Block round_keys[MOST_ROUNDS + 1], int rounds, bool inverse) {
#pragma HLS INLINE
each_turn:
    for (int turn = 0; turn < LANES * rounds; ++turn) {
#pragma HLS LOOP_TRIPCOUNT min=40 max=56
#pragma HLS PIPELINE II=1
#pragma HLS DEPENDENCE variable=states inter RAW distance=4 true
        const int lane = turn % LANES, round = turn / LANES + 1;
        const Block round_key = round_keys[inverse ? rounds - round : round];
        states[lane] = keyless_round(states[lane], inverse, round == rounds) ^ round_key;
    }
}
static_assert(LANES == 4, "the pragmas of run_rounds spell this number out");

Block reversed(const Block &block) {
#pragma HLS INLINE
    Block result = 0;
    for (int i = 0; i < 16; ++i) {
#pragma HLS UNROLL
        result.range(8 * i + 7, 8 * i) = byte_of(block, 15 - i);
    }
    return result;
}

// Zeros in the bytes that are not kept, where CTR would otherwise show its keystream.
Block kept_bytes(const Block &block, const ap_uint<16> &keep) {
#pragma HLS INLINE
    Block result = 0;
    for (int i = 0; i < 16; ++i) {
#pragma HLS UNROLL
        result.range(8 * i + 7, 8 * i) = keep[i] ? byte_of(block, i) : Byte(0);
    }
    return result;
}

Result fault_of(const ap_uint<16> &keep, bool last, bool counting) {
#pragma HLS INLINE
    if (keep == 0xffff) return DONE;
    if (!last || (keep & ap_uint<16>(keep + 1)) != 0) return NULL_BYTE;
    return counting || keep == 0 ? DONE : PARTIAL_BLOCK;
}

}  // namespace

ap_uint<8> slicecrypt_hls(hls::stream<Beat> &s_axis, hls::stream<Beat> &m_axis, hls::stream<Setting> &s_settings,
                          ap_uint<8> command) {
#pragma HLS INTERFACE axis port=s_axis
#pragma HLS INTERFACE axis port=m_axis
#pragma HLS INTERFACE axis port=s_settings
#pragma HLS INTERFACE s_axilite port=command bundle=control
#pragma HLS INTERFACE s_axilite port=return bundle=control

    static Block round_keys[MOST_ROUNDS + 1];
#pragma HLS BIND_STORAGE variable=round_keys type=ram_1p impl=lutram
    static Block states[LANES], masks[LANES];  // a block's answer is its state's XOR with its mask
#pragma HLS BIND_STORAGE variable=states type=ram_s2p impl=lutram
#pragma HLS BIND_STORAGE variable=masks type=ram_s2p impl=lutram
    static Block chain;
    static ap_uint<4> rounds = 10;
    static bool counting, inverse;
    static ap_uint<8> refusal = NOT_READY;
#pragma HLS RESET variable=refusal

    if (command > WIPE) return UNSUPPORTED;
    // A wipe loads a zero key and runs zero blocks, so that it passes through every register that a key does.
    const bool wiping = command == WIPE;
    if (command != CARRY_ON) {
        Settings settings = {false, true, false, 10, 0, 0};
        if (!wiping) settings = read_settings(s_settings);
        refusal = wiping ? NOT_READY : settings.usable ? DONE : UNSUPPORTED;
        counting = settings.counting;
        inverse = settings.inverse;
        rounds = settings.rounds;
        chain = settings.iv;
        expand_key(settings.key, rounds, inverse, round_keys);
    }

    const Block first_key = round_keys[inverse ? int(rounds) : 0];
    const bool feedback = !counting && !inverse;  // in CBC encryption, each block waits for the one before
    ap_uint<8> result = wiping ? ap_uint<8>(DONE) : refusal;
    bool last = wiping;
each_group:
    do {
#pragma HLS LOOP_TRIPCOUNT min=1 max=1
#pragma HLS PIPELINE off
        ap_uint<16> keeps[LANES];
        ap_uint<LANES> taken = 0;
        int count = 0;
    take:
        for (int lane = 0; lane < LANES; ++lane) {
#pragma HLS PIPELINE II=1
            Block input = 0, mask = 0;
            if (!last && (lane == 0 || !feedback)) {
                const Beat beat = s_axis.read();
                const Block text = beat.data;
                const Result fault = fault_of(beat.keep, beat.last, counting);
                if (result == DONE) result = fault;
                input = counting ? chain : inverse ? text : Block(text ^ chain);
                mask = counting ? text : inverse ? chain : Block(0);
                taken[lane] = refusal == DONE && fault == DONE && beat.keep != 0;
                if (taken[lane] && !feedback) chain = counting ? reversed(reversed(chain) + 1) : text;
                keeps[lane] = beat.keep;
                last = beat.last;
                ++count;
            }
            states[lane] = input ^ first_key;
            masks[lane] = mask;
        }
        run_rounds(states, round_keys, rounds, inverse);
    give:
        for (int lane = 0; lane < count; ++lane) {
#pragma HLS LOOP_TRIPCOUNT min=1 max=4
#pragma HLS PIPELINE II=1
            const Block answer = states[lane] ^ masks[lane];
            if (taken[lane] && feedback) chain = answer;
            Beat beat;
            beat.data = taken[lane] ? kept_bytes(answer, keeps[lane]) : Block(0);
            beat.strb = beat.keep = keeps[lane];
            beat.last = last && lane == count - 1;
            m_axis.write(beat);
        }
    } while (!last);
    return result;
}
