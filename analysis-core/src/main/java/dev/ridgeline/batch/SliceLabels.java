package dev.ridgeline.batch;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Gives an id to each distinct combination of the facts that describe a slice. A trace has few of them, so a slice
 * carries one id and is classified once per combination.
 */
public final class SliceLabels {
    private static final int NAME = 0;
    private static final int CATEGORY = 1;
    private static final int TASK_TYPE = 2;
    private static final int CODES = 3;
    private static final int NEXT_WITH_NAME = 4;
    private static final int WIDTH = 5;

    /** A name rarely has more than one label; past this many, a new one is not looked for among the older ones. */
    private static final int SEARCH_LIMIT = 16;

    private final IntArrayList fields = new IntArrayList();
    private final IntArrayList newestOfName = new IntArrayList();

    public int intern(int name, int category, int taskType, @Nullable SliceKind statedKind, DataType dataType) {
        int codes = (statedKind == null ? 0 : statedKind.ordinal() + 1) << 8 | dataType.ordinal();
        while (newestOfName.size() <= name) {
            newestOfName.add(Missing.INDEX);
        }
        int[] known = fields.elements();
        int label = newestOfName.getInt(name);
        for (int tried = 0; label >= 0 && tried < SEARCH_LIMIT; tried++) {
            int at = label * WIDTH;
            if (known[at + CATEGORY] == category && known[at + TASK_TYPE] == taskType && known[at + CODES] == codes) {
                return label;
            }
            label = known[at + NEXT_WITH_NAME];
        }
        label = size();
        fields.addElements(fields.size(), new int[] {name, category, taskType, codes, newestOfName.set(name, label)});
        return label;
    }

    public int size() {
        return fields.size() / WIDTH;
    }

    public int name(int label) {
        return fields.getInt(label * WIDTH + NAME);
    }

    public int category(int label) {
        return fields.getInt(label * WIDTH + CATEGORY);
    }

    public int taskType(int label) {
        return fields.getInt(label * WIDTH + TASK_TYPE);
    }

    public @Nullable SliceKind statedKind(int label) {
        int code = fields.getInt(label * WIDTH + CODES) >> 8;
        return code == 0 ? null : SliceKind.of(code - 1);
    }

    public DataType dataType(int label) {
        return DataType.of(fields.getInt(label * WIDTH + CODES) & 0xFF);
    }

    public void clear() {
        fields.clear();
        newestOfName.clear();
    }
}
