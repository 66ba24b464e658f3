module Main (main) where

import qualified Language.SpirV.Capability as Capability
import qualified Language.SpirV.Dim as Dim
import qualified Language.SpirV.ImageChannelOrder as Order
import qualified Language.SpirV.MemoryAccess as Access
import Language.SpirV.OpCode
import Language.SpirV.SpirEnum
import RoundTrip (roundTrips)

main :: IO ()
main = do
  print (toWord OpLoad, toWord Dim.Dim3D, toWord (Access.Aligned <> Access.Volatile), toWord Order.SRGB, OpSDotKHR)
  print (instructionSize OpIAdd, instructionSize OpLoad, requiredCapabilities Capability.Shader)
  print (requiredCapabilities (Access.Aligned <> Access.NonPrivatePointer))
  print (fromWord 9 :: Maybe OpCode, fromWord 0x8000 :: Maybe Access.MemoryAccess)
  print (length roundTrips > 1000, and roundTrips)
