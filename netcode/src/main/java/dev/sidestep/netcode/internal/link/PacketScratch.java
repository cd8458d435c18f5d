package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** The buffers that all the links of one thread take turns with, one packet at a time. */
public final class PacketScratch {
    final BitWriter writer = new BitWriter();
    final BitReader reader = new BitReader();
}
