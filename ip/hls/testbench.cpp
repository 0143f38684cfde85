// The C test bench: the vectors in a file, by default vectors.txt, what the core must refuse, and a wipe.
// With --timed it sends only the three packets from whose cycles `slicecrypt compare --reports` works.
// A line is a mode, a direction, and the key, IV, input and output in hex. It exits 0 only if all is right.
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "slicecrypt_hls.h"

namespace {

int passed, failed;

void expect(bool holds, const std::string &what) {
    ++(holds ? passed : failed);
    if (!holds) std::cout << "FAILED: " << what << "\n";
}

std::string from_hex(const std::string &hex) {
    std::string bytes;
    for (size_t i = 0; i + 1 < hex.size(); i += 2) bytes += char(std::stoi(hex.substr(i, 2), nullptr, 16));
    return bytes;
}

template <int BITS>
ap_uint<BITS> packed(const std::string &bytes) {
    ap_uint<BITS> value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) value.range(8 * i + 7, 8 * i) = (unsigned char)bytes[i];
    return value;
}

struct Answer {
    int result;
    std::string bytes;
};

// One start of the block. `first_keep` replaces the first beat's tkeep.
Answer send(int command, int config, const std::string &key, const std::string &iv, const std::string &text,
            int first_keep = -1) {
    hls::stream<Beat> in, out;
    hls::stream<Setting> settings;
    const std::string frame = command == LOAD ? char(config) + std::string(3, '\0') + key + iv : "";
    for (size_t at = 0; at < frame.size(); at += 4) {
        const std::string part = frame.substr(at, 4);
        Setting word;
        word.data = packed<32>(part);
        word.strb = word.keep = (1 << part.size()) - 1;
        word.last = at + 4 >= frame.size();
        settings.write(word);
    }
    for (size_t at = 0; at < text.size(); at += 16) {
        const std::string part = text.substr(at, 16);
        Beat beat;
        beat.data = packed<128>(part);
        beat.strb = beat.keep = at == 0 && first_keep >= 0 ? first_keep : (1 << part.size()) - 1;
        beat.last = at + 16 >= text.size();
        in.write(beat);
    }
    Answer answer = {int(slicecrypt_hls(in, out, settings, command)), ""};
    bool framed = in.empty() && settings.empty();
    while (!out.empty()) {
        const Beat beat = out.read();
        for (int i = 0; i < 16; ++i) {
            const int byte = beat.data.range(8 * i + 7, 8 * i);
            if (beat.keep[i]) answer.bytes += char(byte);
            else if (byte) framed = false;
        }
        if (bool(beat.last) != out.empty()) framed = false;
    }
    if (!framed) expect(false, "a packet comes out with its tlast, and with zeros in its null bytes");
    return answer;
}

void run_vector(const std::string &line) {
    std::string mode, direction, key, iv, given, expected;
    std::istringstream(line) >> mode >> direction >> key >> iv >> given >> expected;
    for (std::string *hex : {&key, &iv, &given, &expected}) *hex = from_hex(*hex);
    const int size = key.size() == 32 ? KEY_256 : key.size() == 24 ? KEY_192 : 0;
    const int config = (mode == "ctr" ? CTR : CBC) | (direction == "decrypt" ? DECRYPT : 0) | size;
    if (expected.empty() || key.size() > 32 || iv.size() != 16) return expect(false, "can't read " + line);

    // The first block is a packet of its own, so that the rest show the message being carried on.
    Answer answer = send(LOAD, config, key, iv, given.substr(0, 16));
    if (given.size() > 16 && answer.result == DONE) {
        const Answer rest = send(CARRY_ON, 0, "", "", given.substr(16));
        answer = {rest.result, answer.bytes + rest.bytes};
    }
    expect(answer.result == DONE && answer.bytes == expected, line);
}

void run_refusals() {
    const std::string key(16, 'k'), iv(16, 'i'), block(16, 'p'), zeros(16, '\0');
    Answer answer = send(CARRY_ON, CBC, key, iv, block);
    expect(answer.result == NOT_READY && answer.bytes == zeros, "no data flows before a key");
    for (int config : {0, 3, CBC | KEY_192 | KEY_256, CTR | 64}) {
        answer = send(LOAD, config, key, iv, block);
        expect(answer.result == UNSUPPORTED && answer.bytes == zeros, "another mode or key size is refused");
    }
    const std::string two = send(LOAD, CBC, key, iv, block + block).bytes;
    answer = send(LOAD, CBC, key, iv, block + "short");
    expect(answer.result == PARTIAL_BLOCK && answer.bytes == two.substr(0, 16) + zeros.substr(0, 5),
           "a partial CBC block comes out as zeros");
    expect(send(CARRY_ON, 0, "", "", block).bytes == two.substr(16), "and leaves the chaining value alone");
    answer = send(LOAD, CTR, key, iv, block + block, 0x00ff);
    expect(answer.result == NULL_BYTE && answer.bytes.substr(0, 8) == zeros.substr(0, 8),
           "a null byte inside a packet is refused");
    for (const std::string &wrong : {std::string(), key.substr(4), key + "long", key + key}) {
        answer = send(LOAD, CTR, wrong, iv, block);
        expect(answer.result == UNSUPPORTED && answer.bytes == zeros, "a key of another length is refused");
    }
    expect(send(LOAD, CTR, key, iv.substr(1), block).result == UNSUPPORTED, "so is an IV that lacks a byte");
    expect(send(CARRY_ON, 0, "", "", block).bytes == zeros, "and no earlier key serves in its place");
    expect(send(3, 0, "", "", "").result == UNSUPPORTED, "an unknown command is refused");
}

void run_wipe() {
    const std::string key(32, 'k'), iv(16, 'i'), text(70, 'p');
    const std::string before = send(LOAD, CTR | KEY_256, key, iv, text).bytes;
    Answer answer = send(WIPE, 0, "", "", "");
    expect(answer.result == DONE && answer.bytes.empty(), "a wipe takes and gives no packet");
    answer = send(CARRY_ON, 0, "", "", text);
    expect(answer.result == NOT_READY && answer.bytes == std::string(70, '\0'), "no data flows after a wipe");
    expect(send(LOAD, CTR | KEY_256, key, iv, text).bytes == before, "a key loads again after a wipe");
}

// The start that loads the key is neither the quickest nor the slowest.
void run_timed() {
    const std::string key(16, 'k'), iv(16, 'i');
    expect(send(LOAD, CTR, key, iv, std::string(16 * 64, 'p')).result == DONE, "the first packet");
    for (int blocks : {16, 16 + 256})
        expect(send(CARRY_ON, 0, "", "", std::string(16 * blocks, 'p')).result == DONE, "a timed packet");
}

}  // namespace

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "vectors.txt";
    if (name == std::string("--timed")) {
        run_timed();
        return failed != 0;
    }
    run_refusals();
    run_wipe();
    std::ifstream file(name);
    int vectors = 0;
    for (std::string line; std::getline(file, line);)
        if (line.size() > 1 && line[0] != '#') run_vector(line), ++vectors;
    if (!vectors) expect(false, std::string("there are vectors in ") + name);
    std::cout << vectors << " vectors; " << passed << " passed, " << failed << " failed\n";
    return failed != 0;
}
