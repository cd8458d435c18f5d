package dev.sidestep.demo.cli;

import dev.sidestep.netcode.transport.UdpTransport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server is, as given to {@code --connect}. */
record Address(String host, int port) {
    static final int DEFAULT_PORT = 7777;
    static final int MAX_PORT = 65_535;
    static final Address LOCAL = new Address("127.0.0.1", DEFAULT_PORT);

    private static final Pattern FORM = Pattern.compile("(?:\\[([^\\[\\]]+)]|([^:\\[\\]]+)):([^:]+)");

    static Address parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw Values.refusal("--connect", "HOST:PORT, with an IPv6 address in square brackets", text);
        }
        String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
        return new Address(host, Values.count("the port of --connect", parts.group(3), 1, MAX_PORT));
    }

    UdpTransport connect() {
        return UdpTransport.connect(host, port);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
