// A bare-metal driver for slicecrypt_axil, for MicroBlaze, Zynq or any other CPU. It is C99, and needs
// neither a heap nor a C library.
//
// Each function gives 0, or an error: one of the peripheral's SLICECRYPT_ERROR_x, or one of those below.
// The driver checks a request before it makes it, as some CPUs trap on the bus's SLVERR.
#ifndef SLICECRYPT_H
#define SLICECRYPT_H

#include <stddef.h>
#include <stdint.h>

#include "slicecrypt_registers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SLICECRYPT_BLOCK 16u

#define SLICECRYPT_ERROR_NO_DEVICE (-1)
#define SLICECRYPT_ERROR_NEWER_DEVICE (-2)
#define SLICECRYPT_ERROR_ARGUMENT (-3)
#define SLICECRYPT_ERROR_TAKEN (-4)

typedef enum { SLICECRYPT_ENCRYPT, SLICECRYPT_DECRYPT } slicecrypt_direction;
typedef enum { SLICECRYPT_REGISTERS, SLICECRYPT_STREAM } slicecrypt_path;

// One user of a peripheral; its fields are the driver's own. Several may share a peripheral, from one thread at a
// time: the last to start holds it, and the others get SLICECRYPT_ERROR_TAKEN until they start again.
typedef struct {
    uintptr_t base;
    uint32_t abilities;
    unsigned mode;
    slicecrypt_direction direction;
    slicecrypt_path path;
    int started;
    unsigned holder;                      // the peripheral's place in the driver's table,
    uint32_t turn;                        // and its count of calls when this one last used it
    uint32_t iv[4];                       // as last loaded
    int needs_iv;
    uint8_t keystream[SLICECRYPT_BLOCK];  // of a CTR block that the last call began
    size_t keystream_left;
    uint32_t config;
    // The packet that has begun, on the data registers. These are offsets into its padded sections.
    size_t at, end, section_ends[4];
    int steals;  // it is XTS, and ends inside a block
    int more;    // its message goes on
    size_t nonce_bytes;
    int has_totals;
    size_t aad_total, text_total, tag_bytes;  // from slicecrypt_ccm_lengths
} slicecrypt;

// One packet, for slicecrypt_begin. Fields that the mode has no use for must be 0.
typedef struct {
    const uint8_t *iv;   // the IV, counter block, tweak or nonce; NULL to carry the last packet's message on
    size_t nonce_bytes;  // CCM: 7 to 13. GCM: best 12; any other nonce is also the first section of the data
    size_t aad_bytes;    // GCM and CCM: at most 65,535
    size_t text_bytes;   // under 16 MiB, except in ECB, CBC and CTR
    size_t tag_bytes;    // GCM: 4, 8, or 12 to 16. CCM: 4, 6 ... 16. CMAC: 4 to 16
    int more;            // the message goes on, so this has whole blocks of text and no tag
} slicecrypt_packet;

// Where a packet's sections are in a DMA's two buffers, which have the same layout. Except in ECB, CBC and
// CTR each is padded to whole blocks. The tag's place is filler when encrypting, and holds the tag afterwards.
typedef struct {
    size_t aad, text, tag;  // offsets
    size_t bytes;           // to transfer, each way
} slicecrypt_layout;

// `base` is the peripheral's address, which must not be cached. This changes nothing in the peripheral.
int slicecrypt_init(slicecrypt *aes, uintptr_t base);

// Where data goes from the next slicecrypt_start on. It is the data registers by default, if they are there.
int slicecrypt_set_path(slicecrypt *aes, slicecrypt_path path);

// Drops whatever was going on, and loads a key of 16, 24 or 32 bytes. `mode` is a SLICECRYPT_MODE_x.
// `iv` is 16 bytes, for CBC and CTR; the other modes ignore it. On the stream path, a DMA may run once this
// has returned. XTS takes 32 or 64 bytes: data key, then tweak key.
int slicecrypt_start(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, const uint8_t *key,
                     size_t key_bytes, const uint8_t *iv);

// Starts another CBC or CTR message under the key that is loaded.
int slicecrypt_set_iv(slicecrypt *aes, const uint8_t iv[SLICECRYPT_BLOCK]);

// Keeps the key that is loaded. A change of direction ends the message, so CBC and CTR then need slicecrypt_set_iv.
int slicecrypt_set_direction(slicecrypt *aes, slicecrypt_direction direction);

// Carries the message on, through the data registers. ECB and CBC take whole blocks, and CTR any length.
// `out` may be `in`, and neither needs aligning, but it is quickest if both are at multiples of 4.
// After an error of the peripheral, `out` is all zeros.
int slicecrypt_process(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes);

// A whole GCM message, through the data registers, in either direction whichever slicecrypt_start named.
// Never use a nonce twice with one key. After SLICECRYPT_ERROR_BAD_TAG, too, `out` is all zeros.
int slicecrypt_gcm_encrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, uint8_t *tag,
                           size_t tag_bytes);
int slicecrypt_gcm_decrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, const uint8_t *tag,
                           size_t tag_bytes);

// The same in CCM.
int slicecrypt_ccm_encrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, uint8_t *tag,
                           size_t tag_bytes);
int slicecrypt_ccm_decrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, const uint8_t *tag,
                           size_t tag_bytes);

// A whole message's CMAC, or its check, which gives SLICECRYPT_ERROR_BAD_TAG for a wrong one.
int slicecrypt_cmac(slicecrypt *aes, const uint8_t *in, size_t bytes, uint8_t *tag, size_t tag_bytes);
int slicecrypt_cmac_verify(slicecrypt *aes, const uint8_t *in, size_t bytes, const uint8_t *tag, size_t tag_bytes);

// One XTS sector of 16 bytes to 16 MiB, in the same way. The tweak is usually its number, little-endian.
int slicecrypt_xts_encrypt(slicecrypt *aes, const uint8_t tweak[SLICECRYPT_BLOCK], const uint8_t *in, uint8_t *out,
                           size_t bytes);
int slicecrypt_xts_decrypt(slicecrypt *aes, const uint8_t tweak[SLICECRYPT_BLOCK], const uint8_t *in, uint8_t *out,
                           size_t bytes);

// A packet in three steps, for a DMA in any mode, or for a GCM, CCM, CMAC or XTS message in pieces:
// slicecrypt_begin, then the DMA or a slicecrypt_exchange for each section, then slicecrypt_end.
// CMAC needs no `iv`: a packet carries the message on if the last had `more`. SLICECRYPT_DECRYPT checks its tag.
void slicecrypt_lay_out(const slicecrypt *aes, const slicecrypt_packet *packet, slicecrypt_layout *layout);
int slicecrypt_begin(slicecrypt *aes, const slicecrypt_packet *packet);

// CCM: before a first packet with `more`, the lengths of the whole message.
int slicecrypt_ccm_lengths(slicecrypt *aes, size_t aad_bytes, size_t text_bytes, size_t tag_bytes);

// A section, or whole blocks of one, through the data registers. It adds the padding. A NULL `in`
// stands for zeros, and a NULL `out` drops the answer. XTS's last whole block must come with the part after it.
int slicecrypt_exchange(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes);

// Call it once all output has come. It gives the packet's outcome, and clears it, so that the next is served.
// GCM's and CCM's plaintext must not be used until the message's last packet has ended with 0.
int slicecrypt_end(slicecrypt *aes);

// The IV with which a later slicecrypt_start carries this message on. A CTR message must be at a block's end.
int slicecrypt_chaining_value(slicecrypt *aes, uint8_t iv[SLICECRYPT_BLOCK]);

// The first error since slicecrypt_start, such as a DMA's packet that ended inside a block.
int slicecrypt_error(const slicecrypt *aes);

// `events` is any of SLICECRYPT_IRQ_ENABLE_FAILED, _OUTPUT and _IDLE. `irq` is high while one of them holds.
void slicecrypt_enable_interrupts(const slicecrypt *aes, uint32_t events);

// Erases the key and all data, in the peripheral and here. A reset does not.
int slicecrypt_wipe(slicecrypt *aes);

const char *slicecrypt_message(int error);

#ifdef __cplusplus
}
#endif

#endif
