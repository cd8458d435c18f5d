package dev.sidestep.movement;

import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.codec.Decoder;
import dev.sidestep.movement.internal.codec.Encoder;
import dev.sidestep.movement.internal.codec.LevelCodec;
import dev.sidestep.movement.level.Level;
import java.util.List;
import java.util.function.Supplier;

/**
 * A set of rules as bytes: the version, the level, which rule set, whether there is contact, and the settings.
 * Recordings keep these bytes for good, so the two lists here only ever grow at their ends.
 */
final class RulesCodec {
    static final List<ArenaSetting> ARENA_SETTINGS = List.of(
            ArenaSetting.GROUND_SPEED,
            ArenaSetting.ACCELERATION,
            ArenaSetting.FRICTION,
            ArenaSetting.STOP_SPEED,
            ArenaSetting.AIR_CONTROL,
            ArenaSetting.JUMP_SPEED,
            ArenaSetting.GRAVITY,
            ArenaSetting.TERMINAL_SPEED,
            ArenaSetting.STEP_HEIGHT,
            ArenaSetting.BODY_RADIUS,
            ArenaSetting.BODY_HEIGHT,
            ArenaSetting.DODGE_WINDOW,
            ArenaSetting.DODGE_BLOCK,
            ArenaSetting.DODGE_SPEED,
            ArenaSetting.DODGE_LIFT,
            ArenaSetting.DODGE_LANDING_SHARE);

    static final List<DoomQuirk> DOOM_QUIRKS = List.of(
            DoomQuirk.WHOLE_MOMENTUM_SLIDE,
            DoomQuirk.NORTH_EAST_SPLIT,
            DoomQuirk.FALLBACK_KEEPS_MOMENTUM,
            DoomQuirk.OVERLONG_PROJECTION,
            DoomQuirk.REVERSED_PROJECTION,
            DoomQuirk.UNNORMALISED_DIAGONAL,
            DoomQuirk.PHANTOM_LINE_ZERO);

    private static final int VERSION = 1;
    private static final int ARENA = 0;
    private static final int DOOM = 1;

    private RulesCodec() {}

    static byte[] write(MovementRules rules) {
        Encoder out = new Encoder();
        out.unsigned(VERSION);
        LevelCodec.write(out, rules.level());
        out.unsigned(rules instanceof DoomRules ? DOOM : ARENA);
        out.flag(rules.contact());
        if (rules instanceof DoomRules doom) {
            writeDoom(out, doom.settings);
        } else {
            writeArena(out, (ArenaRules) rules);
        }
        return out.toBytes();
    }

    static MovementRules read(byte[] bytes) {
        try {
            Decoder in = new Decoder(bytes);
            int version = in.upTo(Integer.MAX_VALUE, "the version");
            if (version != VERSION) {
                throw new IllegalArgumentException("they are of version " + version + ", not " + VERSION);
            }
            Level level = LevelCodec.read(in);
            Supplier<MovementRules> rules =
                    in.upTo(DOOM, "the rule set") == DOOM ? readDoom(in, level)::build : readArena(in, level)::build;
            in.expectEnd();
            return rules.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot read the movement rules: " + e.getMessage(), e);
        }
    }

    /** Defaults are written too, since a later release may have others. */
    private static void writeArena(Encoder out, ArenaRules rules) {
        out.unsigned(ARENA_SETTINGS.size());
        ARENA_SETTINGS.forEach(setting -> out.real(rules.get(setting)));
    }

    private static ArenaRules.Builder readArena(Decoder in, Level level) {
        ArenaRules.Builder builder = ArenaRules.builder(level).contact(in.flag());
        for (ArenaSetting setting : ARENA_SETTINGS.subList(0, in.count(ARENA_SETTINGS.size(), "settings"))) {
            builder.set(setting, in.real());
        }
        return builder;
    }

    private static void writeDoom(Encoder out, DoomSettings settings) {
        out.unsigned(settings.commandLimit());
        out.flag(settings.escapeOverlaps());
        out.unsigned(DOOM_QUIRKS.size());
        DOOM_QUIRKS.forEach(quirk -> out.flag(settings.has(quirk)));
    }

    private static DoomRules.Builder readDoom(Decoder in, Level level) {
        DoomRules.Builder builder = DoomRules.builder(level)
                .contact(in.flag())
                .commandLimit(in.upTo(Limits.MAX_COMMAND, "commandLimit"))
                .escapeOverlaps(in.flag());
        for (DoomQuirk quirk : DOOM_QUIRKS.subList(0, in.count(DOOM_QUIRKS.size(), "quirks"))) {
            builder.set(quirk, in.flag());
        }
        return builder;
    }
}
