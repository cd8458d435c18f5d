package dev.sidestep.netcode.internal.crypto;

import dev.sidestep.netcode.internal.prefetch.WorkingSet;

/** The cipher key and the authentication key for one direction of one connection. One thread at a time. */
public final class PacketKeys {
    final Aes blockCipher;
    final Hmac.Key authentication;

    /** Derives both keys from one of the two secrets that end a handshake. */
    public PacketKeys(byte[] secret) {
        authentication = new Hmac.Key(Hkdf.derive(secret, "sidestep mac"));
        blockCipher = new Aes(Hkdf.derive(secret, "sidestep cipher"));
    }

    public void listIn(WorkingSet set) {
        set.add(this, authentication, authentication.innerPad, authentication.outerPad);
        blockCipher.listIn(set);
    }
}
