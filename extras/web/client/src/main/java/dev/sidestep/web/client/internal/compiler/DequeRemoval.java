package dev.sidestep.web.client.internal.compiler;

import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.instructions.InvokeInstruction;

/**
 * Mends the iterator of TeaVM 0.16's {@code ArrayDeque}, and so its {@code removeIf}. When a removal moves the later elements
 * back, it steps forward where it should follow them, and then skips some and returns nulls.
 */
final class DequeRemoval implements ClassHolderTransformer {
    private static final String FORWARD_ITERATOR = "java.util.ArrayDeque$1";

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().equals(FORWARD_ITERATOR)) {
            return;
        }
        MethodDescriptor remove = new MethodDescriptor("remove", ValueType.VOID);
        for (BasicBlock block : type.getMethod(remove).getProgram().getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof InvokeInstruction call
                        && call.getMethod().getName().equals("modInc")) {
                    call.setMethod(new MethodReference(
                            call.getMethod().getClassName(),
                            "modDec",
                            call.getMethod().getSignature()));
                }
            }
        }
    }
}
