import org.khronos.spv.Spv;

class Values {
    public static void main(String[] arguments) {
        System.out.printf("%d %d %d %d %d %d%n", Spv.MagicNumber, Spv.Op.OpLoad.value, Spv.Dim.Dim3D.value,
            Spv.MemoryAccessMask.Aligned.value, Spv.MemoryAccessShift.Aligned.value, Spv.Op.OpSDotKHR.value);
    }
}
