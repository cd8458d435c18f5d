package dev.sidestep.web.demo.page;

import dev.sidestep.demo.graphics.Shaders;
import java.util.Collection;
import java.util.stream.Stream;
import org.teavm.extension.spi.resources.ResourcesPolicy;

/** Tells TeaVM, as it compiles, to put the demo's shaders into the page. */
public final class ShaderFiles implements ResourcesPolicy {
    @Override
    public String[] supplyResources(Collection<? extends String> availableClassNames) {
        return Stream.of(Shaders.values())
                .flatMap(pair -> pair.files().stream())
                .distinct()
                .toArray(String[]::new);
    }
}
