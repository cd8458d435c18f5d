package dev.sidestep.web.client.internal.compiler;

import dev.sidestep.web.client.internal.patch.Decimals;
import dev.sidestep.web.client.internal.patch.Operators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.LongConstantInstruction;
import org.teavm.model.instructions.NegateInstruction;
import org.teavm.model.instructions.NumericOperandType;

/** Turns each operation that WebAssembly could get wrong into a call of our own. */
final class OperatorRedirector implements ClassHolderTransformer {
    /** Methods of {@code java.lang} whose bodies cannot be replaced: TeaVM compiles them to instructions, or our version calls them. */
    private static final Map<String, Class<?>> CALLS = Map.of(
            "divideUnsigned",
            Operators.class,
            "remainderUnsigned",
            Operators.class,
            "doubleToLongBits",
            Operators.class,
            "floatToIntBits",
            Operators.class,
            "parseDouble",
            Decimals.class,
            "parseFloat",
            Decimals.class);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        // TeaVM's own runtime must not throw.
        if (type.getName().startsWith("org.teavm.")
                || CALLS.values().stream().anyMatch(ours -> ours.getName().equals(type.getName()))) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            if (method.getProgram() != null) {
                redirect(method.getProgram());
            }
        }
    }

    private static void redirect(Program program) {
        Set<Variable> positive = new HashSet<>();
        List<BinaryInstruction> operations = new ArrayList<>();
        List<NegateInstruction> negations = new ArrayList<>();
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof IntegerConstantInstruction constant && constant.getConstant() > 0) {
                    positive.add(constant.getReceiver());
                } else if (instruction instanceof LongConstantInstruction constant && constant.getConstant() > 0) {
                    positive.add(constant.getReceiver());
                } else if (instruction instanceof BinaryInstruction operation && canDiffer(operation)) {
                    operations.add(operation);
                } else if (instruction instanceof NegateInstruction negation && isFloating(negation.getOperandType())) {
                    negations.add(negation);
                } else if (instruction instanceof InvokeInstruction call) {
                    redirect(call);
                }
            }
        }
        for (BinaryInstruction operation : operations) {
            if (!positive.contains(operation.getSecondOperand())) {
                String name = operation.getOperation() == BinaryOperation.DIVIDE ? "divide" : "remainder";
                replace(
                        operation,
                        name,
                        operation.getOperandType(),
                        operation.getReceiver(),
                        operation.getFirstOperand(),
                        operation.getSecondOperand());
            }
        }
        for (NegateInstruction negation : negations) {
            replace(negation, "negate", negation.getOperandType(), negation.getReceiver(), negation.getOperand());
        }
    }

    private static void redirect(InvokeInstruction call) {
        Class<?> ours = CALLS.get(call.getMethod().getName());
        if (ours != null && call.getMethod().getClassName().startsWith("java.lang.")) {
            call.setMethod(new MethodReference(ours.getName(), call.getMethod().getDescriptor()));
        }
    }

    private static boolean canDiffer(BinaryInstruction operation) {
        return operation.getOperation() == BinaryOperation.MODULO
                || (operation.getOperation() == BinaryOperation.DIVIDE && !isFloating(operation.getOperandType()));
    }

    private static boolean isFloating(NumericOperandType type) {
        return type == NumericOperandType.FLOAT || type == NumericOperandType.DOUBLE;
    }

    private static void replace(
            Instruction old, String name, NumericOperandType type, Variable result, Variable... operands) {
        ValueType valueType = switch (type) {
            case INT -> ValueType.INTEGER;
            case LONG -> ValueType.LONG;
            case FLOAT -> ValueType.FLOAT;
            case DOUBLE -> ValueType.DOUBLE;
        };
        ValueType[] signature = new ValueType[operands.length + 1];
        Arrays.fill(signature, valueType);
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(new MethodReference(Operators.class.getName(), name, signature));
        call.setArguments(operands);
        call.setReceiver(result);
        call.setLocation(old.getLocation());
        old.replace(call);
    }
}
