package dev.sidestep.web.client.internal.compiler;

import java.util.List;
import org.teavm.extension.spi.substitution.SubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Replaces the classes that TeaVM lacks or cannot compile, each by the one of the same name in the package {@code standin}. */
public final class StandIns implements SubstitutionPolicy {
    private static final String PACKAGE = "dev.sidestep.web.client.internal.standin";

    private static final List<String> REPLACED = List.of(
            "dev.sidestep.ecs.internal.guard.HeapBuffer",
            "dev.sidestep.ecs.internal.guard.UnsafeAccess",
            "dev.sidestep.ecs.internal.input.KeyChanges",
            "dev.sidestep.ecs.internal.io.LittleEndian",
            "dev.sidestep.netcode.internal.crypto.Aes",
            "dev.sidestep.netcode.internal.crypto.Sha256",
            "dev.sidestep.netcode.internal.crypto.X25519",
            "dev.sidestep.netcode.internal.wire.PacketBuffer",
            "java.lang.reflect.RecordComponent",
            "java.net.SocketAddress",
            "java.util.SplittableRandom",
            "java.util.concurrent.atomic.AtomicIntegerArray",
            "java.util.zip.CRC32C",
            "org.bouncycastle.crypto.CryptoServicesRegistrar",
            "org.slf4j.LoggerFactory");

    @Override
    public void contribute(SubstitutionSink sink) {
        for (String name : REPLACED) {
            sink.selectClasses(name::equals).replacePackage(name.substring(0, name.lastIndexOf('.')), PACKAGE);
        }
    }
}
