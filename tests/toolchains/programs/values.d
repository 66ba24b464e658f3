import core.stdc.stdio : printf;
import spv;

void main()
{
    printf("%u %u %u %u %u %u\n", MagicNumber, Op.OpLoad, Dim._3D, MemoryAccessMask.Aligned,
        MemoryAccessShift.Aligned, Op.OpSDotKHR);
}
