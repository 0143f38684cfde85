// The C driver on the Verilated peripheral. Vectors come in a file, in the form of ip/hls/vectors.txt,
// with the AAD and the tag after it. The answer to a forged message is "forged".
// The driver must never cause an SLVERR, on which some CPUs trap.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "Vaes.h"

#define REQUIRE(holds) ((holds) ? void() : (printf("FAILED at line %d: %s\n", __LINE__, #holds), exit(1)))

namespace {

using Bytes = std::vector<uint8_t>;
constexpr uintptr_t BASE = 0x44a00000;
Vaes* chip;

void tick() {
    chip->aclk = 1;
    chip->eval();
    chip->aclk = 0;
    chip->eval();
}

uint32_t access(bool write, uintptr_t address, uint32_t value) {
    if (address - BASE >= 4096) return 0;
    chip->s_axil_awaddr = chip->s_axil_araddr = address - BASE;
    chip->s_axil_wdata = value;
    chip->s_axil_awvalid = chip->s_axil_wvalid = write;
    chip->s_axil_arvalid = !write;
    for (int cycles = 0;; ++cycles) {
        REQUIRE(cycles < 20000);
        chip->eval();
        const bool aw = chip->s_axil_awready, w = chip->s_axil_wready, ar = chip->s_axil_arready;
        const bool done = write ? chip->s_axil_bvalid : chip->s_axil_rvalid;
        const uint32_t response = write ? chip->s_axil_bresp : chip->s_axil_rresp, data = chip->s_axil_rdata;
        tick();
        if (aw) chip->s_axil_awvalid = 0;
        if (w) chip->s_axil_wvalid = 0;
        if (ar) chip->s_axil_arvalid = 0;
        if (!done) continue;
        if (response) printf("SLVERR at %#x\n", unsigned(address - BASE));
        REQUIRE(response == 0);
        return data;
    }
}

}  // namespace

#define SLICECRYPT_READ(address) access(false, address, 0)
#define SLICECRYPT_WRITE(address, value) access(true, address, value)
#include "driver.inc"

namespace {

Bytes from_hex(const std::string& hex) {
    Bytes bytes;
    for (size_t i = 0; i + 1 < hex.size(); i += 2) bytes.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
    return bytes;
}

// A DMA on the stream ports. It moves the same number of bytes each way.
Bytes dma(const Bytes& in) {
    Bytes out;
    size_t sent = 0;
    chip->m_axis_tready = 1;
    for (int cycles = 0; out.size() < in.size(); ++cycles) {
        REQUIRE(cycles < 100000);
        chip->s_axis_tvalid = sent < in.size();
        chip->s_axis_tlast = sent + 4 >= in.size();
        chip->s_axis_tdata = chip->s_axis_tkeep = 0;
        for (size_t n = 0; n < 4 && sent + n < in.size(); ++n)
            chip->s_axis_tdata |= uint32_t{in[sent + n]} << 8 * n, chip->s_axis_tkeep |= 1 << n;
        chip->eval();
        if (chip->s_axis_tvalid && chip->s_axis_tready) sent += 4;
        for (size_t n = 0; n < 4 && chip->m_axis_tvalid; ++n)
            if (chip->m_axis_tkeep >> n & 1) out.push_back(chip->m_axis_tdata >> 8 * n);
        REQUIRE(!chip->m_axis_tvalid || chip->m_axis_tlast == (out.size() == in.size()));
        tick();
    }
    chip->s_axis_tvalid = 0;
    return out;
}

struct Vector {
    unsigned mode;
    slicecrypt_direction direction;
    Bytes key, iv, given, expected, aad, tag;
    int outcome;

    explicit Vector(const std::string& line) {
        std::string mode_name, direction_name, hex[6];
        std::istringstream(line) >> mode_name >> direction_name >> hex[0] >> hex[1] >> hex[2] >> hex[3] >> hex[4] >> hex[5];
        mode = std::string("ecb cbc ctr gcm xts ccm cmac").find(mode_name) / 4;
        direction = direction_name == "decrypt" ? SLICECRYPT_DECRYPT : SLICECRYPT_ENCRYPT;
        outcome = hex[3] == "forged" ? SLICECRYPT_ERROR_BAD_TAG : 0;
        key = from_hex(hex[0]), iv = from_hex(hex[1]), given = from_hex(hex[2]);
        expected = outcome ? Bytes(given.size()) : from_hex(hex[3]);
        if (mode == SLICECRYPT_MODE_CMAC) expected = given;
        aad = from_hex(hex[4]), tag = from_hex(hex[5]);
    }

    size_t nonce_bytes() const { return tag.empty() ? 0 : iv.size(); }
};

void run_by_dma(slicecrypt* aes, const Vector& v) {
    const uint8_t other_iv[16] = {};
    REQUIRE(!slicecrypt_set_path(aes, SLICECRYPT_STREAM));
    REQUIRE(!slicecrypt_start(aes, v.mode, v.direction, v.key.data(), v.key.size(), other_iv));
    const slicecrypt_packet packet = {
        v.iv.empty() ? nullptr : v.iv.data(), v.nonce_bytes(), v.aad.size(), v.given.size(), v.tag.size(), 0};
    slicecrypt_layout at;
    slicecrypt_lay_out(aes, &packet, &at);
    Bytes in(at.bytes, 0xa5);
    if (at.aad) std::copy(v.iv.begin(), v.iv.end(), in.begin());
    std::copy(v.aad.begin(), v.aad.end(), in.begin() + at.aad);
    std::copy(v.given.begin(), v.given.end(), in.begin() + at.text);
    if (v.direction == SLICECRYPT_DECRYPT) std::copy(v.tag.begin(), v.tag.end(), in.begin() + at.tag);
    for (int time = 0; time < 2; ++time) {
        REQUIRE(!slicecrypt_begin(aes, &packet));
        const Bytes out = dma(in);
        REQUIRE(slicecrypt_end(aes) == v.outcome && !slicecrypt_error(aes));
        REQUIRE(v.outcome || std::equal(v.expected.begin(), v.expected.end(), out.begin() + at.text));
        REQUIRE(v.direction == SLICECRYPT_DECRYPT || std::equal(v.tag.begin(), v.tag.end(), out.begin() + at.tag));
    }
    REQUIRE(!slicecrypt_set_path(aes, SLICECRYPT_REGISTERS));
}

// In place, `offset` bytes from an aligned address, with a guard byte after the text.
void run_message(slicecrypt* aes, const Vector& v, size_t offset) {
    const bool decrypt = v.direction == SLICECRYPT_DECRYPT;
    Bytes room(offset), tag = decrypt ? v.tag : Bytes(v.tag.size());
    room.insert(room.end(), v.given.begin(), v.given.end());
    room.push_back(0xa5);
    uint8_t* const text = &room[offset];
    const auto sealed = [&](auto function) {
        return function(aes, v.iv.data(), v.iv.size(), v.aad.data(), v.aad.size(), text, text, v.given.size(),
                        tag.data(), tag.size());
    };
    const auto xts = decrypt ? slicecrypt_xts_decrypt : slicecrypt_xts_encrypt;
    const auto mac = [&](auto function) { return function(aes, text, v.given.size(), tag.data(), tag.size()); };
    int outcome;
    switch (v.mode) {
        case SLICECRYPT_MODE_XTS: outcome = xts(aes, v.iv.data(), text, text, v.given.size()); break;
        case SLICECRYPT_MODE_GCM: outcome = decrypt ? sealed(slicecrypt_gcm_decrypt) : sealed(slicecrypt_gcm_encrypt); break;
        case SLICECRYPT_MODE_CCM: outcome = decrypt ? sealed(slicecrypt_ccm_decrypt) : sealed(slicecrypt_ccm_encrypt); break;
        default: outcome = decrypt ? mac(slicecrypt_cmac_verify) : mac(slicecrypt_cmac);
    }
    REQUIRE(outcome == v.outcome && tag == v.tag && room.back() == 0xa5);
    REQUIRE(std::equal(v.expected.begin(), v.expected.end(), text));
}

// The AAD and the first block as one packet, and the rest as another.
void run_in_pieces(slicecrypt* aes, const Vector& v) {
    const bool gcm = v.mode == SLICECRYPT_MODE_GCM, decrypt = v.direction == SLICECRYPT_DECRYPT;
    Bytes text = v.given, tag = decrypt ? v.tag : Bytes(v.tag.size());
    const slicecrypt_packet first = {v.iv.empty() ? nullptr : v.iv.data(), v.nonce_bytes(), v.aad.size(), 16, 0, 1};
    const slicecrypt_packet rest = {nullptr, 0, 0, text.size() - 16, tag.size(), 0};
    if (v.mode == SLICECRYPT_MODE_CCM) {
        REQUIRE(slicecrypt_begin(aes, &first) == SLICECRYPT_ERROR_ARGUMENT);
        REQUIRE(!slicecrypt_ccm_lengths(aes, v.aad.size(), text.size(), tag.size()));
    }
    REQUIRE(!slicecrypt_begin(aes, &first) && slicecrypt_begin(aes, &rest) == SLICECRYPT_ERROR_BUSY);
    if (gcm && v.iv.size() != 12) REQUIRE(!slicecrypt_exchange(aes, v.iv.data(), nullptr, v.iv.size()));
    REQUIRE(!slicecrypt_exchange(aes, v.aad.data(), nullptr, v.aad.size()));
    REQUIRE(slicecrypt_end(aes) == SLICECRYPT_ERROR_MISMATCH);
    REQUIRE(slicecrypt_exchange(aes, &text[0], &text[0], 17) == SLICECRYPT_ERROR_MISMATCH);
    REQUIRE(!slicecrypt_exchange(aes, &text[0], &text[0], 16) && !slicecrypt_end(aes));
    REQUIRE(!slicecrypt_begin(aes, &rest) && !slicecrypt_exchange(aes, &text[16], &text[16], rest.text_bytes));
    REQUIRE(!slicecrypt_exchange(aes, decrypt ? tag.data() : nullptr, decrypt ? nullptr : tag.data(), tag.size()));
    REQUIRE(slicecrypt_end(aes) == v.outcome && tag == v.tag && (v.outcome || text == v.expected));
}

// False if the core can't serve it.
bool run_vector(slicecrypt* aes, const Vector& v, bool every_way) {
    const unsigned mode = v.mode;
    const Bytes &iv = v.iv, &given = v.given, &expected = v.expected;
    const auto start = [&](const uint8_t* from) {
        return slicecrypt_start(aes, mode, v.direction, v.key.data(), v.key.size(), from);
    };
    const int error = start(iv.empty() ? nullptr : iv.data());
    Bytes text(given.size());
    if (error == SLICECRYPT_ERROR_UNSUPPORTED) {
        REQUIRE(slicecrypt_process(aes, given.data(), text.data(), 16) == SLICECRYPT_ERROR_NOT_READY);
        return false;
    }
    REQUIRE(!error);
    if (mode >= SLICECRYPT_MODE_GCM) {
        run_message(aes, v, 0);
        if (!every_way) return true;
        REQUIRE(!slicecrypt_set_direction(aes, SLICECRYPT_ENCRYPT));
        run_message(aes, v, 1);
        if (given.size() >= (mode == SLICECRYPT_MODE_XTS ? 32 : 17)) run_in_pieces(aes, v);
        run_by_dma(aes, v);
        return true;
    }
    REQUIRE(!slicecrypt_process(aes, given.data(), text.data(), text.size()) && text == expected);
    if (text.size() <= 16 || iv.empty()) return true;

    // Again with only a new IV, to an address that is not aligned.
    Bytes shifted(text.size() + 1);
    REQUIRE(!slicecrypt_set_iv(aes, iv.data()) && !slicecrypt_process(aes, given.data(), &shifted[1], text.size()));
    REQUIRE(std::equal(text.begin(), text.end(), &shifted[1]));
    run_by_dma(aes, v);

    // Again in place and in pieces, with a wipe after the first block.
    text = given;
    uint8_t chain[16];
    REQUIRE(!start(iv.data()) && !slicecrypt_process(aes, text.data(), text.data(), 16));
    REQUIRE(!slicecrypt_chaining_value(aes, chain) && !slicecrypt_wipe(aes) && !start(chain));
    for (size_t at = 16, size = mode == SLICECRYPT_MODE_CTR ? 3 : 16; at < text.size(); at += size, size *= 2)
        REQUIRE(!slicecrypt_process(aes, &text[at], &text[at], std::min(size, text.size() - at)));
    REQUIRE(text == expected);
    return true;
}

void run_refusals(slicecrypt* aes) {
    uint8_t key[32] = {1}, iv[16] = {2}, text[16] = {3};
    slicecrypt absent;
    REQUIRE(slicecrypt_init(&absent, BASE + 4096) == SLICECRYPT_ERROR_NO_DEVICE);
    REQUIRE(slicecrypt_process(aes, text, text, 16) == SLICECRYPT_ERROR_NOT_READY);
    REQUIRE(slicecrypt_start(aes, SLICECRYPT_MODE_CBC, SLICECRYPT_ENCRYPT, key, 17, iv) == SLICECRYPT_ERROR_ARGUMENT);
    REQUIRE(slicecrypt_start(aes, SLICECRYPT_MODE_CBC, SLICECRYPT_ENCRYPT, key, 16, 0) == SLICECRYPT_ERROR_ARGUMENT);
    REQUIRE(slicecrypt_start(aes, 99, SLICECRYPT_ENCRYPT, key, 16, iv) == SLICECRYPT_ERROR_UNSUPPORTED);
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_CBC, SLICECRYPT_ENCRYPT, key, 16, iv));
    REQUIRE(slicecrypt_process(aes, text, text, 15) == SLICECRYPT_ERROR_PARTIAL_BLOCK && text[0] == 3);

    REQUIRE(slicecrypt_xts_encrypt(aes, iv, text, text, 16) == SLICECRYPT_ERROR_ARGUMENT);
    REQUIRE(slicecrypt_set_iv(aes, nullptr) == SLICECRYPT_ERROR_ARGUMENT);
    REQUIRE(slicecrypt_process(aes, text, text, 16) == SLICECRYPT_ERROR_NOT_READY);

    const uint8_t equal_keys[32] = {};
    REQUIRE(slicecrypt_start(aes, SLICECRYPT_MODE_XTS, SLICECRYPT_ENCRYPT, equal_keys, 32, 0) == SLICECRYPT_ERROR_EQUAL_KEYS);
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_XTS, SLICECRYPT_ENCRYPT, key, 32, 0));
    REQUIRE(slicecrypt_xts_encrypt(aes, iv, text, text, 15) == SLICECRYPT_ERROR_SHORT_UNIT && text[0] == 3);
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_GCM, SLICECRYPT_ENCRYPT, key, 16, 0));
    REQUIRE(slicecrypt_process(aes, text, text, 16) == SLICECRYPT_ERROR_ARGUMENT);
    REQUIRE(slicecrypt_gcm_encrypt(aes, iv, 12, 0, 0, text, text, 16, iv, 5) == SLICECRYPT_ERROR_TAG_LENGTH);
    REQUIRE(slicecrypt_gcm_encrypt(aes, iv, 0, 0, 0, text, text, 16, iv, 16) == SLICECRYPT_ERROR_EMPTY_NONCE);
    const slicecrypt_packet stray = {nullptr, 0, 0, 0, 16, 0};
    REQUIRE(!slicecrypt_begin(aes, &stray) && !slicecrypt_exchange(aes, nullptr, nullptr, 16));
    REQUIRE(slicecrypt_end(aes) == SLICECRYPT_ERROR_NO_MESSAGE);
    REQUIRE(std::string(slicecrypt_message(SLICECRYPT_ERROR_BAD_TAG)).find("forged") != std::string::npos);

    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_CCM, SLICECRYPT_ENCRYPT, key, 16, 0));
    REQUIRE(slicecrypt_ccm_encrypt(aes, iv, 6, 0, 0, text, text, 16, iv, 16) == SLICECRYPT_ERROR_NONCE_LENGTH);
    REQUIRE(slicecrypt_ccm_encrypt(aes, iv, 13, 0, 0, text, text, 16, iv, 15) == SLICECRYPT_ERROR_TAG_LENGTH);
    REQUIRE(slicecrypt_ccm_encrypt(aes, iv, 13, 0, 0, text, text, 65536, iv, 16) == SLICECRYPT_ERROR_TOO_LONG);
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_CMAC, SLICECRYPT_ENCRYPT, key, 16, 0));
    REQUIRE(slicecrypt_cmac(aes, text, 16, iv, 3) == SLICECRYPT_ERROR_TAG_LENGTH && text[0] == 3);

    REQUIRE(!chip->irq);
    slicecrypt_enable_interrupts(aes, SLICECRYPT_IRQ_ENABLE_IDLE);
    REQUIRE(!slicecrypt_error(aes) && chip->irq);

    // A DMA's packet that ends inside a block.
    REQUIRE(!slicecrypt_set_path(aes, SLICECRYPT_STREAM));
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_CBC, SLICECRYPT_ENCRYPT, key, 16, iv));
    REQUIRE(slicecrypt_process(aes, text, text, 16) == SLICECRYPT_ERROR_PATH);
    chip->s_axis_tkeep = 15, chip->s_axis_tlast = chip->s_axis_tvalid = chip->m_axis_tready = 1;
    for (int cycles = 0; cycles < 2000; ++cycles) {
        chip->eval();
        const bool taken = chip->s_axis_tready;
        tick();
        if (taken) chip->s_axis_tvalid = 0;
    }
    REQUIRE(slicecrypt_error(aes) == SLICECRYPT_ERROR_PARTIAL_BLOCK);
    REQUIRE(std::string(slicecrypt_message(slicecrypt_error(aes))).find("inside a block") != std::string::npos);

    REQUIRE(!slicecrypt_wipe(aes) && !slicecrypt_error(aes));
    REQUIRE(!(access(false, BASE + SLICECRYPT_REG_STATUS, 0) & SLICECRYPT_STATUS_CONFIGURED));
    REQUIRE(!slicecrypt_set_path(aes, SLICECRYPT_REGISTERS));
}

// With no new IV, the other direction would give wrong bytes.
void run_changes_of_direction(slicecrypt* aes) {
    const uint8_t key[16] = {1}, iv[16] = {2}, text[32] = {3};
    uint8_t sealed[32], back[32];
    for (const unsigned mode : {SLICECRYPT_MODE_CBC, SLICECRYPT_MODE_CTR}) {
        REQUIRE(!slicecrypt_start(aes, mode, SLICECRYPT_ENCRYPT, key, 16, iv));
        REQUIRE(!slicecrypt_process(aes, text, sealed, 32));
        const int error = slicecrypt_set_direction(aes, SLICECRYPT_DECRYPT);
        if (error == SLICECRYPT_ERROR_UNSUPPORTED) continue;
        REQUIRE(!error && slicecrypt_process(aes, sealed, back, 32) == SLICECRYPT_ERROR_NOT_READY);
        REQUIRE(!slicecrypt_set_iv(aes, iv) && !slicecrypt_process(aes, sealed, back, 32));
        REQUIRE(std::equal(text, text + 32, back));
        // The IV may also come first.
        REQUIRE(!slicecrypt_set_iv(aes, iv) && !slicecrypt_set_direction(aes, SLICECRYPT_ENCRYPT));
        REQUIRE(!slicecrypt_process(aes, text, back, 32) && std::equal(sealed, sealed + 32, back));
    }
}

void run_pieces_that_end_inside_a_block(slicecrypt* aes) {
    const uint8_t key[16] = {1}, iv[16] = {2}, text[20] = {3};
    uint8_t whole[20], pieces[20], tag[16];
    REQUIRE(!slicecrypt_start(aes, SLICECRYPT_MODE_GCM, SLICECRYPT_ENCRYPT, key, 16, nullptr));
    REQUIRE(!slicecrypt_gcm_encrypt(aes, iv, 12, nullptr, 0, text, whole, 20, tag, 16));
    const slicecrypt_packet five = {iv, 12, 0, 5, 0, 1}, twenty = {iv, 12, 0, 20, 16, 0};
    const std::string words = slicecrypt_message(slicecrypt_begin(aes, &five));
    REQUIRE(words.find("inside a block") != std::string::npos && words.find("CBC") == std::string::npos);
    REQUIRE(!slicecrypt_begin(aes, &twenty));
    REQUIRE(slicecrypt_exchange(aes, text, pieces, 10) == SLICECRYPT_ERROR_PARTIAL_BLOCK);
    REQUIRE(!slicecrypt_exchange(aes, text, pieces, 16) && !slicecrypt_exchange(aes, text + 16, pieces + 16, 4));
    REQUIRE(!slicecrypt_exchange(aes, nullptr, tag, 16) && !slicecrypt_end(aes));
    REQUIRE(std::equal(whole, whole + 20, pieces));
}

void run_two_holders(slicecrypt* a) {
    const uint8_t key_a[16] = {1}, key_b[16] = {2}, iv[16] = {};
    uint8_t text[16] = {};
    slicecrypt b;
    REQUIRE(!slicecrypt_start(a, SLICECRYPT_MODE_CTR, SLICECRYPT_ENCRYPT, key_a, 16, iv));
    REQUIRE(!slicecrypt_init(&b, BASE) && !slicecrypt_process(a, text, text, 16));
    REQUIRE(!slicecrypt_start(&b, SLICECRYPT_MODE_CTR, SLICECRYPT_ENCRYPT, key_b, 16, iv));
    REQUIRE(slicecrypt_process(a, text, text, 16) == SLICECRYPT_ERROR_TAKEN);
    REQUIRE(slicecrypt_chaining_value(a, text) == SLICECRYPT_ERROR_TAKEN);
    REQUIRE(slicecrypt_set_iv(a, iv) == SLICECRYPT_ERROR_TAKEN);
    // A struct may be moved, but of two copies only the first to be used goes on.
    slicecrypt copy = b;
    REQUIRE(!slicecrypt_process(&copy, text, text, 16));
    REQUIRE(slicecrypt_process(&b, text, text, 16) == SLICECRYPT_ERROR_TAKEN);
    REQUIRE(!slicecrypt_wipe(a) && slicecrypt_process(&copy, text, text, 16) == SLICECRYPT_ERROR_TAKEN);
}

}  // namespace

int main(int argc, char** argv) {
    chip = new Vaes;
    chip->s_axil_wstrb = 15;
    chip->s_axil_bready = chip->s_axil_rready = 1;
    chip->eval();
    for (int cycle = 0; cycle < 4; ++cycle) tick();
    chip->aresetn = 1;

    slicecrypt aes;
    REQUIRE(!slicecrypt_init(&aes, BASE));
    run_refusals(&aes);
    run_changes_of_direction(&aes);
    run_pieces_that_end_inside_a_block(&aes);
    run_two_holders(&aes);
    const bool every_way = argc == 2;
    int passed = 0, unsupported = 0;
    std::ifstream file(argv[1]);
    for (std::string line; std::getline(file, line);)
        ++(run_vector(&aes, Vector(line), every_way) ? passed : unsupported);
    printf("%d passed, %d unsupported\n", passed, unsupported);
}
