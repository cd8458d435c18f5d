# Keep rules for ProGuard, for a game that uses sidestep-ecs-core.

# Simple names come from the first two. Artemis injects fields by their generic types and their annotations.
-keepattributes InnerClasses,EnclosingMethod,Signature,RuntimeVisibleAnnotations,AnnotationDefault

# Peers and recordings know a component by its simple name, and its constants are its declaration.
-keep class * extends dev.sidestep.ecs.SimComponent { <fields>; }

# A component also has the fields that its nested classes and its holder objects keep.
-if class ** extends dev.sidestep.ecs.SimComponent
-keep class <1>$** { <fields>; }
-keepclassmembers,allowobfuscation class * {
    dev.sidestep.ecs.*Field *;
    dev.sidestep.ecs.*Field[] *;
}

# A nested class loses its simple name if the class around it is removed.
-if class **$* extends dev.sidestep.ecs.SimComponent
-keep class <1>
-if class **$*$* extends dev.sidestep.ecs.SimComponent
-keep class <1>$<2>

# A field that holds an enum lists its constants, which the JDK finds through this method.
-keepclassmembers enum * { public static **[] values(); }

# Artemis tells components and systems apart by their classes, so none may be merged with another.
-keep,allowobfuscation class * extends com.artemis.Component
-keep,allowshrinking,allowobfuscation class * extends com.artemis.BaseSystem

# Artemis makes components, fills in fields, and looks for overridden callbacks, all by reflection.
-keepclassmembers class * extends com.artemis.Component { <init>(); }
-keepclassmembers,allowobfuscation class * extends com.artemis.BaseSystem { <fields>; }
-keepclassmembers,allowobfuscation class * {
    com.artemis.*ComponentMapper *;
    @com.artemis.annotations.* <fields>;
}
-keepclassmembers class * extends com.artemis.BaseSystem { public void *(com.artemis.Entity); }
-keep @interface com.artemis.annotations.* { *; }

# Agrona finds fields by name, and pads them with others that nothing reads.
-keepnames class org.agrona.concurrent.**
-keepclassmembers class org.agrona.concurrent.** { <fields>; }

# They refer to optional libraries, and to parts of the JDK that Sidestep never reaches.
-dontwarn com.artemis.**,org.agrona.**

# ProGuard takes a call of a VarHandle, whose signature varies, for one of a method that is missing.
-dontwarn java.lang.invoke.VarHandle
