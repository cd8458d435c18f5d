# Keep rules for ProGuard, for a game that uses sidestep-netcode. Those of sidestep-ecs-core are needed too.

# Peers know a message by its simple name, and by the names and types of its components. No rule can tell which
# records are messages, so these hold for all of a game's records.
-keepattributes Record
-keep class !dev.sidestep.ecs.**,!dev.sidestep.movement.**,!dev.sidestep.netcode.**,** extends java.lang.Record {
    !static <fields>;
    <init>(...);
    public !static *** *();
}

# The netcode's own messages are records too, and are read in the same way.
-keep class dev.sidestep.netcode.internal.message.** extends java.lang.Record {
    !static <fields>;
    <init>(...);
    public !static *** *();
}

# A nested class loses its simple name if the class around it is removed.
-if class **$* extends java.lang.Record
-keep class <1>
-if class **$*$* extends java.lang.Record
-keep class <1>$<2>

# Messages and recordings list an enum's constants, which the JDK finds through this method. A message may name
# the enum only as the element of a list, which ProGuard does not count as a use.
-keep,allowobfuscation enum !net.openhft.**,!org.agrona.**,**
-keepclassmembers enum * { public static **[] values(); }

# Chronicle finds its own classes and fields by name, and refers to optional libraries.
-keepnames class net.openhft.chronicle.**
-keepclassmembers class net.openhft.chronicle.** { <fields>; }
-dontwarn net.openhft.**

# SLF4J finds its provider as a service.
-keep class * implements org.slf4j.spi.SLF4JServiceProvider { <init>(); }
-keepnames class org.slf4j.spi.SLF4JServiceProvider
