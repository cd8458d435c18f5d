package dev.sidestep.web.client.internal.compiler;

import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.FieldHolder;
import org.teavm.model.GenericValueType;
import org.teavm.model.ValueType;

/** Gives each annotated field a generic type. TeaVM 0.16 crashes on one that has none and is reached by reflection. */
final class AnnotatedFields implements ClassHolderTransformer {
    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        for (FieldHolder field : type.getFields()) {
            if (field.getGenericType() == null
                    && field.getAnnotations().all().iterator().hasNext()) {
                field.setGenericType(genericOf(field.getType()));
            }
        }
    }

    private static GenericValueType genericOf(ValueType type) {
        if (type instanceof ValueType.Primitive primitive) {
            return switch (primitive.getKind()) {
                case BOOLEAN -> GenericValueType.BOOLEAN;
                case BYTE -> GenericValueType.BYTE;
                case SHORT -> GenericValueType.SHORT;
                case CHARACTER -> GenericValueType.CHAR;
                case INTEGER -> GenericValueType.INT;
                case LONG -> GenericValueType.LONG;
                case FLOAT -> GenericValueType.FLOAT;
                case DOUBLE -> GenericValueType.DOUBLE;
            };
        }
        return type instanceof ValueType.Array array
                ? new GenericValueType.Array(genericOf(array.getItemType()))
                : new GenericValueType.Object(null, ((ValueType.Object) type).getClassName(), null);
    }
}
