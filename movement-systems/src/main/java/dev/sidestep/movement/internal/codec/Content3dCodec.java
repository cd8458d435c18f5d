package dev.sidestep.movement.internal.codec;

import dev.sidestep.movement.internal.Internals;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Path;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.movement.level.Volume;
import java.util.List;
import java.util.stream.IntStream;

/** A level's volumes and moving parts. */
final class Content3dCodec {
    private Content3dCodec() {}

    static void write(Encoder out, Volume volume) {
        out.name(volume.name());
        IntStream.of(volume.x(), volume.y(), volume.z(), volume.sizeX(), volume.sizeY(), volume.sizeZ(), volume.yaw())
                .forEach(out::fixed);
    }

    static Volume readVolume(Decoder in) {
        return LevelParts.volume(
                in.name(), in.fixed(), in.fixed(), in.fixed(), in.fixed(), in.fixed(), in.fixed(), in.fixed());
    }

    static void write(Encoder out, MovingPart part) {
        Path path = Internals.of(part);
        out.name(part.name());
        MeshCodec.write(out, part.meshes());
        out.real(path.pivotX());
        out.real(path.pivotY());
        out.flag(path.startsLooping());
        out.list(
                path.legs(),
                leg -> List.of(leg.dx(), leg.dy(), leg.dz(), leg.turnDegrees(), leg.seconds())
                        .forEach(out::real));
    }

    static MovingPart readMovingPart(Decoder in, MeshCodec meshes) {
        MovingPart.Builder part = MovingPart.builder(in.name(), meshes.read(in).toArray(Mesh[]::new))
                .pivot(in.real(), in.real());
        if (in.flag()) {
            part.looping();
        }
        for (int left = in.count(Limits.MAX_LEGS, "legs"); left > 0; left--) {
            part.moveAndTurn(in.real(), in.real(), in.real(), in.real(), in.real());
        }
        return part.build();
    }
}
