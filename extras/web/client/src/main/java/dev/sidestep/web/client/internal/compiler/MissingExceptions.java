package dev.sidestep.web.client.internal.compiler;

import dev.sidestep.web.client.internal.patch.NeverThrown;
import java.util.List;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.TryCatchBlock;

/** Lets code catch an exception that TeaVM lacks. It would build without a word, and the browser would refuse the result. */
final class MissingExceptions implements ClassHolderTransformer {
    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        for (MethodHolder method : type.getMethods()) {
            for (BasicBlock block : method.getProgram() == null
                    ? List.<BasicBlock>of()
                    : method.getProgram().getBasicBlocks()) {
                for (TryCatchBlock handler : block.getTryCatchBlocks()) {
                    String caught = handler.getExceptionType();
                    if (caught != null
                            && context.getHierarchy().getClassSource().get(caught) == null) {
                        handler.setExceptionType(NeverThrown.class.getName());
                    }
                }
            }
        }
    }
}
