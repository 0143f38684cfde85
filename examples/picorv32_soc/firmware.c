// Runs each mode through the driver, checks the answers, and prints the CPU's cycles. It has no C library.
#include "answers.h"  // run.py writes it: KEY, IV, PLAIN, and each mode's ciphertext
#include "slicecrypt.h"

#define AES_BASE 0x40000000u
#define CONSOLE ((volatile uint32_t *)0x80000000u)
enum { CHARACTER, NUMBER, EXIT };

#define BYTES sizeof PLAIN
#define BLOCKS (BYTES / SLICECRYPT_BLOCK)

static slicecrypt aes;
static _Alignas(4) uint8_t buffer[BYTES + 1], tag[16];

static void print(const char *text) {
    while (*text) CONSOLE[CHARACTER] = (uint8_t)*text++;
}

static void require(int holds, const char *what, const char *why) {
    if (holds) return;
    print("FAILED: "), print(what), print(": "), print(why), print("\n");
    CONSOLE[EXIT] = 1;
}

static void expect(const uint8_t *got, const uint8_t *right, size_t bytes, const char *what) {
    for (size_t n = 0; n < bytes; ++n) require(got[n] == right[n], what, "the answer is wrong");
}

static uint32_t cycles(void) {
    uint32_t count;
    __asm__ volatile("rdcycle %0" : "=r"(count) : : "memory");
    return count;
}

// Prints the cycles of the whole call, divided by `per` and rounded up.
#define TIME(what, per, call)                                  \
    do {                                                       \
        const uint32_t start = cycles();                       \
        const int error = (call);                              \
        const uint32_t spent = cycles() - start;               \
        require(!error, what, slicecrypt_message(error));      \
        CONSOLE[NUMBER] = (spent + (per) - 1) / (per);         \
        print("  "), print(what), print("\n");                 \
    } while (0)

static int start(unsigned mode, slicecrypt_direction direction) {
    return slicecrypt_start(&aes, mode, direction, KEY, mode == SLICECRYPT_MODE_XTS ? 32 : 16, IV);
}

// False if this build lacks it.
static int offers(unsigned mode, slicecrypt_direction direction) {
    const int error = start(mode, direction);
    require(!error || error == SLICECRYPT_ERROR_UNSUPPORTED, "slicecrypt_start", slicecrypt_message(error));
    return !error;
}

static void blocks(const char *what, unsigned mode, slicecrypt_direction direction, const uint8_t *in, uint8_t *out,
                   const uint8_t *right) {
    if (!offers(mode, direction)) return;
    TIME(what, BLOCKS, slicecrypt_process(&aes, in, out, BYTES));
    expect(out, right, BYTES, what);
}

static void block_modes(void) {
    blocks("ECB encryption, a block", SLICECRYPT_MODE_ECB, SLICECRYPT_ENCRYPT, PLAIN, buffer, ECB);
    blocks("CBC encryption, a block", SLICECRYPT_MODE_CBC, SLICECRYPT_ENCRYPT, PLAIN, buffer, CBC);
    blocks("CBC decryption, a block", SLICECRYPT_MODE_CBC, SLICECRYPT_DECRYPT, CBC, buffer, PLAIN);
    blocks("CTR, a block", SLICECRYPT_MODE_CTR, SLICECRYPT_ENCRYPT, PLAIN, buffer, CTR);
    blocks("CTR, a block, output not aligned", SLICECRYPT_MODE_CTR, SLICECRYPT_DECRYPT, CTR, buffer + 1, PLAIN);
    if (!offers(SLICECRYPT_MODE_CTR, SLICECRYPT_ENCRYPT)) return;
    TIME("a new key and IV", 1, slicecrypt_start(&aes, SLICECRYPT_MODE_CTR, SLICECRYPT_ENCRYPT, KEY, 16, PLAIN));
    TIME("a new IV", 1, slicecrypt_set_iv(&aes, IV));
    TIME("CTR, 64 bytes", 1, slicecrypt_process(&aes, PLAIN, buffer, 64));
    expect(buffer, CTR, 64, "CTR after a new IV");
}

static void packet_modes(void) {
    if (offers(SLICECRYPT_MODE_GCM, SLICECRYPT_ENCRYPT)) {
        TIME("GCM encryption, a block", BLOCKS,
             slicecrypt_gcm_encrypt(&aes, IV, 12, PLAIN, 16, PLAIN, buffer, BYTES, tag, sizeof tag));
        expect(buffer, GCM, BYTES, "GCM");
        expect(tag, GCM + BYTES, sizeof tag, "GCM's tag");
        TIME("GCM decryption, a block", BLOCKS,
             slicecrypt_gcm_decrypt(&aes, IV, 12, PLAIN, 16, GCM, buffer, BYTES, tag, sizeof tag));
        expect(buffer, PLAIN, BYTES, "GCM decryption");
        const int cut = slicecrypt_gcm_decrypt(&aes, IV, 12, PLAIN, 16, GCM, buffer, 32, tag, sizeof tag);
        require(cut == SLICECRYPT_ERROR_BAD_TAG, "GCM", "a cut message was taken");
    }
    if (offers(SLICECRYPT_MODE_CCM, SLICECRYPT_ENCRYPT)) {
        TIME("CCM encryption, a block", BLOCKS,
             slicecrypt_ccm_encrypt(&aes, IV, 12, PLAIN, 16, PLAIN, buffer, BYTES, tag, sizeof tag));
        expect(buffer, CCM, BYTES, "CCM");
        expect(tag, CCM + BYTES, sizeof tag, "CCM's tag");
    }
    if (offers(SLICECRYPT_MODE_CMAC, SLICECRYPT_ENCRYPT)) {
        TIME("CMAC, a block", BLOCKS, slicecrypt_cmac(&aes, PLAIN, BYTES, tag, sizeof tag));
        expect(tag, CMAC, sizeof tag, "CMAC");
    }
    if (offers(SLICECRYPT_MODE_XTS, SLICECRYPT_ENCRYPT)) {
        TIME("XTS encryption, a block", BLOCKS, slicecrypt_xts_encrypt(&aes, IV, PLAIN, buffer, BYTES));
        expect(buffer, XTS, BYTES, "XTS");
    }
}

__attribute__((section(".text.reset"))) void reset(void) {
    require(!slicecrypt_init(&aes, AES_BASE), "slicecrypt_init", "there is no peripheral");
    print("cycles  for\n");
    block_modes();
    packet_modes();
    require(!slicecrypt_wipe(&aes), "slicecrypt_wipe", "it did not end");
    print("All answers are right.\n");
    CONSOLE[EXIT] = 0;
    for (;;) continue;
}
