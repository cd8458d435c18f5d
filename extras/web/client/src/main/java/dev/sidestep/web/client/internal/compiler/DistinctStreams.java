package dev.sidestep.web.client.internal.compiler;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.FieldHolder;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.ConstructInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.PutFieldInstruction;

/**
 * Mends {@code distinct} in TeaVM 0.16's streams, which forgets what it has seen whenever its source pauses, as a
 * concatenation or an iterator does. The set that each step made for itself becomes a field of the stream.
 */
final class DistinctStreams implements ClassHolderTransformer {
    private static final MethodReference NEW_SET = new MethodReference(HashSet.class, "<init>", void.class);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().matches("java\\.util\\.stream\\..*Distinct\\w*StreamImpl")) {
            return;
        }
        FieldHolder seen = new FieldHolder("seen");
        seen.setType(ValueType.parse(Set.class));
        type.addField(seen);
        for (MethodHolder method : type.getMethods()) {
            if (method.getName().equals("<init>")) {
                initialize(seen, method.getProgram());
            } else if (method.getName().equals("wrap")) {
                use(seen, method.getProgram());
            }
        }
    }

    private static void initialize(FieldHolder seen, Program constructor) {
        Variable set = constructor.createVariable();
        ConstructInstruction create = new ConstructInstruction();
        create.setType(NEW_SET.getClassName());
        create.setReceiver(set);
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(NEW_SET);
        call.setInstance(set);
        PutFieldInstruction store = new PutFieldInstruction();
        store.setInstance(constructor.variableAt(0));
        store.setField(seen.getReference());
        store.setFieldType(seen.getType());
        store.setValue(set);
        constructor.basicBlockAt(0).addFirstAll(List.of(create, call, store));
    }

    private static void use(FieldHolder seen, Program wrap) {
        for (BasicBlock block : wrap.getBasicBlocks()) {
            for (Instruction step = block.getFirstInstruction(), next; step != null; step = next) {
                next = step.getNext();
                if (step instanceof ConstructInstruction create
                        && create.getType().equals(NEW_SET.getClassName())) {
                    GetFieldInstruction load = new GetFieldInstruction();
                    load.setInstance(wrap.variableAt(0));
                    load.setField(seen.getReference());
                    load.setFieldType(seen.getType());
                    load.setReceiver(create.getReceiver());
                    step.replace(load);
                } else if (step instanceof InvokeInstruction call
                        && call.getMethod().equals(NEW_SET)) {
                    step.delete();
                }
            }
        }
    }
}
