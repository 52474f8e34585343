package dev.ridgeline.store.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.commons.io.EndianUtils;

/**
 * Frames columns' buffers as an Arrow file. Like {@link ArrowFileLayout} it uses Arrow's metadata classes and not its
 * vectors, which would copy every batch and take a tenth of a small import to load.
 */
final class ArrowFileOutput implements Closeable {
    private record Written(long start, int metadataBytes, long bodyBytes) {}

    private static final byte[] MAGIC = "ARROW1".getBytes(UTF_8);
    private static final int ALIGNMENT = 8;
    private static final int CONTINUATION = -1;

    /** The JDK copies through a native buffer as large as the request, and keeps it for the thread's life. */
    private static final int WRITE_BYTES = 256 * 1024;

    private final ColumnSpec[] fields;
    private final OutputStream out;
    private final List<Written> batches = new ArrayList<>();
    private long position;

    ArrowFileOutput(Path path, ColumnSpec[] fields) throws IOException {
        this.fields = fields;
        this.out = new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.CREATE_NEW));
    }

    @SuppressWarnings("ByteBufferBackingArray")
    void writeBatch(int rows, ColumnBuffer[] columns) throws IOException {
        startOnce();
        List<ByteBuffer> buffers = new ArrayList<>();
        FlatBufferBuilder builder = new FlatBufferBuilder();
        // FlatBuffers builds from the end.
        RecordBatch.startNodesVector(builder, columns.length);
        for (int column = columns.length - 1; column >= 0; column--) {
            FieldNode.createFieldNode(builder, rows, columns[column].nulls());
            buffers.addAll(0, columns[column].buffers());
        }
        int nodes = builder.endVector();
        long[] offsets = new long[buffers.size() + 1];
        for (int buffer = 0; buffer < buffers.size(); buffer++) {
            offsets[buffer + 1] = offsets[buffer] + aligned(buffers.get(buffer).limit());
        }
        RecordBatch.startBuffersVector(builder, buffers.size());
        for (int buffer = buffers.size() - 1; buffer >= 0; buffer--) {
            Buffer.createBuffer(builder, offsets[buffer], buffers.get(buffer).limit());
        }
        int header = RecordBatch.createRecordBatch(builder, rows, nodes, builder.endVector(), 0, 0);
        long start = position;
        writeMessage(builder, MessageHeader.RecordBatch, header, offsets[buffers.size()]);
        batches.add(new Written(start, (int) (position - start), offsets[buffers.size()]));
        for (ByteBuffer buffer : buffers) {
            writeAligned(buffer.array(), buffer.limit());
        }
    }

    void finish() throws IOException {
        startOnce();
        writeInts(CONTINUATION, 0);
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = addSchema(builder);
        Footer.startRecordBatchesVector(builder, batches.size());
        for (int index = batches.size() - 1; index >= 0; index--) {
            Written batch = batches.get(index);
            Block.createBlock(builder, batch.start, batch.metadataBytes, batch.bodyBytes);
        }
        int blocks = builder.endVector();
        builder.finish(Footer.createFooter(
                builder, MetadataVersion.V5, schema, builder.createVectorOfTables(new int[0]), blocks, 0));
        byte[] footer = builder.sizedByteArray();
        out.write(footer);
        writeInts(footer.length);
        out.write(MAGIC);
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void startOnce() throws IOException {
        if (position == 0) {
            writeAligned(MAGIC, MAGIC.length);
            FlatBufferBuilder builder = new FlatBufferBuilder();
            writeMessage(builder, MessageHeader.Schema, addSchema(builder), 0);
        }
    }

    private int addSchema(FlatBufferBuilder builder) {
        int[] described = new int[fields.length];
        Arrays.setAll(described, column -> addField(builder, fields[column]));
        return Schema.createSchema(builder, Endianness.Little, Schema.createFieldsVector(builder, described), 0, 0);
    }

    private static int addField(FlatBufferBuilder builder, ColumnSpec field) {
        byte kind = switch (field.type()) {
            case INT8, INDEX, INT64 -> Type.Int;
            case FLOAT64 -> Type.FloatingPoint;
            case TEXT -> Type.Utf8;
            case BINARY -> Type.Binary;
        };
        int type;
        if (kind == Type.Int) {
            type = Int.createInt(builder, field.type().width * Byte.SIZE, true);
        } else if (kind == Type.FloatingPoint) {
            type = FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE);
        } else {
            builder.startTable(0);
            type = builder.endTable();
        }
        return Field.createField(
                builder,
                builder.createString(field.columnName()),
                true,
                kind,
                type,
                0,
                Field.createChildrenVector(builder, new int[0]),
                0);
    }

    private void writeMessage(FlatBufferBuilder builder, byte kind, int header, long bodyBytes) throws IOException {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyBytes, 0));
        byte[] message = builder.sizedByteArray();
        writeInts(CONTINUATION, aligned(message.length));
        writeAligned(message, message.length);
    }

    private void writeInts(int... values) throws IOException {
        for (int value : values) {
            EndianUtils.writeSwappedInteger(out, value);
            position += Integer.BYTES;
        }
    }

    private void writeAligned(byte[] bytes, int length) throws IOException {
        for (int from = 0; from < length; from += WRITE_BYTES) {
            out.write(bytes, from, Math.min(WRITE_BYTES, length - from));
        }
        out.write(new byte[aligned(length) - length]);
        position += aligned(length);
    }

    private static int aligned(int length) {
        return (length + ALIGNMENT - 1) & -ALIGNMENT;
    }
}
