package dev.sidestep.web.client.internal.compiler;

import org.teavm.backend.wasm.TeaVMWasmGCHost;
import org.teavm.backend.wasm.WasmGCTarget;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Makes TeaVM compute as Java does. TeaVM finds it on the class path. */
public final class SidestepPlugin implements TeaVMPlugin {
    @Override
    public void install(TeaVMHost host) {
        if (!(host.getExtension(TeaVMWasmGCHost.class) instanceof WasmGCTarget target)) {
            throw new IllegalStateException("Sidestep needs TeaVM's <targetType>WEBASSEMBLY_GC</targetType>:"
                    + " the others do not round floats as Java does");
        }

        // Otherwise a null or a bad index stops the page, where Java throws an exception that the client reports.
        target.setStrict(true);
        host.add(new MethodPatcher());
        host.add(new OperatorRedirector());
        host.add(new MissingExceptions());
        host.add(new AnnotatedFields());
        host.add(new DequeRemoval());
        host.add(new DistinctStreams());
        host.add(new InexactCallCheck());
    }
}
