package dev.sidestep.web.client.internal.standin;

import org.bouncycastle.crypto.CryptoServiceProperties;

/** Stands in for Bouncy Castle's, which reads the JVM's security settings. A page has none. */
public final class CryptoServicesRegistrar {
    private CryptoServicesRegistrar() {}

    public static void checkConstraints(CryptoServiceProperties service) {}
}
