using System;
using System.Runtime.InteropServices;

namespace Muster
{
    internal static partial class Native
    {
        private const string Library = "muster";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
    }

    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.muster_close(handle);
            return true;
        }
    }
}
