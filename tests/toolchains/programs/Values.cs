using static Spv.Specification;

static class Values
{
    static void Main() => System.Console.WriteLine(string.Join(" ", new[] {
        (int)MagicNumber, (int)Op.OpLoad, (int)Dim.Dim3D, (int)MemoryAccessMask.Aligned,
        (int)MemoryAccessShift.Aligned, (int)Op.OpSDotKHR,
    }));
}
